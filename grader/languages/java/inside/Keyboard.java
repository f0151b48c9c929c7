package grader;

import java.io.*;
import java.util.*;

/** Gives one line at a time, so that a new Scanner for each line works as at the keyboard. */
public final class Keyboard extends InputStream {
    private static final int READ_MARK = 0x1f;
    /** One for all runs, since the JDK's own readers keep the stream that they first saw. */
    static final Keyboard KEYS = new Keyboard();

    private byte[] data;
    private PrintStream screen;
    private int at;
    boolean ranDry;
    private Scanner asking;
    private Scanner listening;

    private Keyboard() {}

    static void start(byte[] data, boolean marksReads) {
        KEYS.data = data;
        KEYS.at = 0;
        KEYS.ranDry = false;
        KEYS.screen = marksReads ? System.out : null;
        KEYS.asking = KEYS.listening = null;
        System.setIn(KEYS);
    }

    /** A Scanner takes a line's further values from its buffer, and each is a read all the same. */
    public static Scanner reading(Scanner scanner) {
        if (scanner == KEYS.listening && KEYS.screen != null) KEYS.screen.write(READ_MARK);
        KEYS.asking = scanner;
        return scanner;
    }

    /** Makes `ready()` true while input is left, as it is when that comes from a file. */
    public static BufferedReader awaited(BufferedReader reader) throws IOException {
        if (KEYS.at < KEYS.data.length && !reader.ready()) {
            reader.mark(2);
            reader.read();
            reader.reset();
        }
        return reader;
    }

    @Override
    public int read() {
        Feed.wasRead = true;
        if (screen != null && (at == 0 || data[at - 1] == '\n')) {
            if (asking == null || asking != listening) screen.write(READ_MARK);
            listening = asking;
            asking = null;
        }
        ranDry = at == data.length;
        return at < data.length ? data[at++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = 0;
        for (int next = 0; count < length && next != '\n' && (next = read()) >= 0; ) {
            into[offset + count++] = (byte) next;
        }
        return count == 0 && length > 0 ? -1 : count;
    }
}
