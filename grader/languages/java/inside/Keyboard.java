package grader;

import java.io.*;

/** Gives one line at a time, so that a new Scanner for each line works as at the keyboard. */
final class Keyboard extends InputStream {
    private static final int READ_MARK = 0x1f;
    private final byte[] data;
    private final PrintStream screen;
    private int at;

    Keyboard(byte[] data, PrintStream screen) {
        this.screen = screen;
        this.data = data;
    }

    @Override
    public int read() {
        Feed.wasRead = true;
        if (screen != null && (at == 0 || data[at - 1] == '\n')) screen.write(READ_MARK);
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
