import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.apache.spark.streaming.StreamingContext;

/**
 * Runs generated programs one after another in this JVM, and prints an outcome for each. A streaming one is stopped
 * once each of its actions has been through a batch with records.
 *
 * <p>An argument is {@code NAME:ABSTRACTION:ACTIONS}, where the name is the program's package and its folder.
 */
public final class Runner {
    private static final long PATIENCE_SECONDS = 600;
    /** Where a socket and a rate source stand before they have given a few records. */
    private static final Set<String> FIRST_OFFSETS = Set.of("null", "-1", "0");

    private final FutureTask<Object> program;
    private final Thread thread;

    private Runner(String name) {
        Object arguments = new String[] {name + "/pipeline.properties"};
        program = new FutureTask<>(
                () -> Class.forName(name + ".Main").getMethod("main", String[].class).invoke(null, arguments));
        thread = new Thread(program);
    }

    public static void main(String[] args) throws InterruptedException {
        for (String argument : args) {
            String[] parts = argument.split(":");
            long start = System.nanoTime();
            var runner = new Runner(parts[0]);
            try {
                runner.run(parts[1], Integer.parseInt(parts[2]));
                System.out.printf("%noutcome: ran %s in %.1f s%n", parts[0], (System.nanoTime() - start) / 1e9);
            } catch (Exception failure) {
                failure.printStackTrace();
                System.out.printf("%noutcome: %s failed: %s%n", parts[0], rootOf(failure));
                runner.abandon();
            }
        }
        System.exit(0);
    }

    private static Throwable rootOf(Throwable failure) {
        return failure.getCause() == null ? failure : rootOf(failure.getCause());
    }

    private void run(String abstraction, int actions) throws Exception {
        thread.start();
        switch (abstraction) {
            case "dStream" -> stopDStreamAfterRecords();
            case "streamingDataFrame" -> stopQueriesAfterRecords(actions);
            default -> {}
        }
        program.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    /** A program stops Spark on its way out, which leaves the JVM free for the next. */
    private void abandon() throws InterruptedException {
        thread.interrupt();
        thread.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
    }

    private void stopDStreamAfterRecords() throws Exception {
        await(() -> StreamingContext.getActive().isDefined());
        StreamingContext context = StreamingContext.getActive().get();
        var progress = context.progressListener();
        await(() -> progress.numTotalProcessedRecords() > 0);
        // Spark counts a failed batch as processed, and only then ends the program.
        long batches = progress.numTotalCompletedBatches();
        await(() -> progress.numTotalCompletedBatches() > batches);
        context.stop(false, false);
    }

    private void stopQueriesAfterRecords(int actions) throws Exception {
        await(() -> Arrays.stream(queries()).filter(Runner::hasHadRecords).count() == actions);
        try {
            // The program stops the others.
            queries()[0].stop();
        } catch (IllegalStateException stoppedContext) {
            // It may stop Spark before stop() has tidied up. Its own outcome is what counts.
        }
    }

    private static StreamingQuery[] queries() {
        var session = SparkSession.getDefaultSession();
        return session.isDefined() ? session.get().streams().active() : new StreamingQuery[0];
    }

    /** Goes by offsets, since Spark counts no rows when it can tell that a filter lets none through. */
    private static boolean hasHadRecords(StreamingQuery query) {
        StreamingQueryProgress last = query.lastProgress();
        return last != null
                && Arrays.stream(last.sources())
                        .noneMatch(source -> FIRST_OFFSETS.contains(String.valueOf(source.endOffset())));
    }

    private void await(BooleanSupplier condition) throws InterruptedException, ExecutionException, TimeoutException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            if (program.isDone()) {
                program.get();
                throw new IllegalStateException("it ended before it had a batch with records");
            }
            if (System.nanoTime() > deadline) {
                throw new TimeoutException("it never had a batch with records");
            }
            Thread.sleep(20);
        }
    }
}
