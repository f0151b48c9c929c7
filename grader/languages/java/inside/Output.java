package grader;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Passes on the first lines at once, since a killed JVM loses its buffer, and later ones in time. */
final class Output extends BufferedOutputStream implements Runnable {
    private static final int PROMPT_FLUSHES = 2000;
    private static final int END_OF_OUTPUT = 0xff;
    private final Thread runner = Thread.currentThread();
    private int flushes;
    private long deadline = Long.MAX_VALUE;
    private long pause;
    private Map<?, ?> origins;
    private ByteArrayOutputStream held;

    Output() {
        super(new FileOutputStream(FileDescriptor.out), 1 << 16);
        Thread timer = new Thread(this);
        timer.setDaemon(true);
        timer.start();
    }

    void begin() {
        flushes = 0;
        PrintStream stream = new PrintStream(this, true, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
    }

    /** After so long, print again and again where the program is. The worker takes that off. */
    synchronized void reportIfStuck(double seconds, double pause, Map<?, ?> origins) {
        this.pause = (long) (pause * 1e9);
        this.origins = origins;
        deadline = System.nanoTime() + (long) (seconds * 1e9);
    }

    private void report() throws IOException {
        deadline = System.nanoTime() + pause; // This clock may run ahead of the CPU's.
        Throwable stuck = new Throwable();
        stuck.setStackTrace(runner.getStackTrace());
        var reply = Map.of("values", List.of(), "failure", Failures.describe(stuck, origins));
        out.write(Json.write(reply, new StringBuilder("\n\u001e")).append('\n').toString().getBytes());
    }

    /** Tells the worker at once what the program asked for in vain, as it may never reply. */
    synchronized void reportLack(String what) {
        try {
            out.write(("\u001elack " + what + "\n").getBytes());
        } catch (IOException workerIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Keep back what follows, until it is released or dropped. */
    synchronized void hold() {
        held = new ByteArrayOutputStream();
    }

    synchronized void drop() {
        held = null;
    }

    synchronized void release() {
        try {
            if (held != null) super.write(held.toByteArray(), 0, held.size());
            held = null;
            super.flush();
        } catch (IOException workerIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** What the program left in a buffer of its own stays there, as at home. */
    synchronized void end() throws IOException {
        deadline = Long.MAX_VALUE;
        release();
        out.write(END_OF_OUTPUT);
    }

    @Override
    public void write(int data) throws IOException {
        write(new byte[] {data == END_OF_OUTPUT ? (byte) '?' : (byte) data}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] data, int offset, int length) throws IOException {
        if (held != null && held.size() > 1 << 20) release();
        if (held != null) held.write(data, offset, length);
        else super.write(data, offset, length);
    }

    @Override
    public synchronized void flush() throws IOException {
        if (flushes++ < PROMPT_FLUSHES) super.flush();
    }

    @Override
    public void close() {}

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(20);
                synchronized (this) {
                    super.flush();
                    if (System.nanoTime() > deadline) report();
                }
            }
        } catch (IOException | InterruptedException stopped) {
            // The end of each run still flushes.
        }
    }
}
