package grader;

import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;

/** Waits for a program's threads, but not for idle pools, nor for long pauses. */
public final class Threads {
    private static final long REAL_SLEEP = 200;
    private static final long SKIPPED_SLEEP = 60_000;
    private static final List<ExecutorService> POOLS = new Vector<>();
    private static Set<Thread> ours;
    private static long slept;

    private Threads() {}

    static void start(Set<Thread> runners) {
        ours = runners;
        slept = 0;
        POOLS.clear();
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                Failures.caught(error);
                error.printStackTrace();
            }
        });
    }

    static Set<Thread> all() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        Thread[] found = new Thread[group.activeCount() + 8];
        return new HashSet<>(Arrays.asList(found).subList(0, group.enumerate(found)));
    }

    public static <T extends ExecutorService> T noted(T pool) {
        POOLS.add(pool);
        return pool;
    }

    /** A pool that nobody shuts down keeps the JVM alive at home, with all its output shown. */
    static void awaitOthers() throws InterruptedException {
        while (true) {
            List<Thread> others = new ArrayList<>();
            for (Thread each : all()) if (!each.isDaemon() && !ours.contains(each)) others.add(each);
            if (others.isEmpty()) return;
            Thread busy = null;
            for (Thread each : others) if (!isIdle(each)) busy = each;
            if (busy != null) {
                busy.join(10);
            } else if (!finishPools()) {
                return;
            }
        }
    }

    /** Returns whether there were any. A worker that looks idle may only be waiting for a core. */
    private static boolean finishPools() throws InterruptedException {
        List<ExecutorService> pools = new ArrayList<>(POOLS);
        POOLS.removeAll(pools);
        for (ExecutorService pool : pools) {
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.DAYS);
        }
        return !pools.isEmpty();
    }

    private static boolean isIdle(Thread thread) {
        Thread.State state = thread.getState();
        if (state != Thread.State.WAITING && state != Thread.State.TIMED_WAITING) return false;
        String stack = Arrays.toString(thread.getStackTrace());
        boolean isTimer = stack.contains("TimerThread.mainLoop") && thread.getStackTrace().length <= 5;
        if (isTimer || stack.contains("DelayedWorkQueue.take")) return state == Thread.State.WAITING;
        return stack.contains("ThreadPoolExecutor.getTask");
    }

    /** A lone thread that pauses for effect loses nothing if the pause is cut short. */
    public static void sleep(long millis) throws InterruptedException {
        boolean isAlone = millis > 0 && ours.contains(Thread.currentThread()) && ours.containsAll(all());
        if (isAlone) slept += Math.min(millis, SKIPPED_SLEEP + 1);
        Thread.sleep(isAlone && REAL_SLEEP < slept && slept <= SKIPPED_SLEEP ? 0 : millis);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(Duration time) throws InterruptedException {
        sleep(Math.max(time.toMillis(), 0));
    }

    public static Unit in(TimeUnit unit) {
        return new Unit(unit);
    }

    /** Stands in for a TimeUnit that is asked to sleep. */
    public record Unit(TimeUnit unit) {
        public void sleep(long amount) throws InterruptedException {
            Threads.sleep(Math.max(unit.toMillis(amount), 0));
        }
    }
}
