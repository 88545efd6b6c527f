import settings from "../../../tests/recordings/receiver-waves/spark-defaults.conf?raw";
import batches from "../../../tests/recordings/receiver-waves/rest-batches.json?raw";

export const EXAMPLE = [new File([batches], "batches.json"), new File([settings], "spark-defaults.conf")];
