import batches from "../../../tests/recordings/receiver-waves/batches.csv?raw";
import settings from "../../../tests/recordings/receiver-waves/spark-defaults.conf?raw";

/** Up to the end of the recording's peak: after it the input eases, and the job catches up. */
const BATCHES = 35;

const lines = batches.split(/(?<=\n)/).slice(0, 1 + BATCHES);

export const EXAMPLE = [new File(lines, "batches.csv"), new File([settings], "spark-defaults.conf")];
