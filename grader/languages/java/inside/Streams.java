package grader;

import java.io.*;

/** Opens the standard descriptors as the run's streams. The real ones carry our requests and replies. */
public final class Streams {
    private static PrintStream out;
    private static PrintStream err;

    private Streams() {}

    static void start() {
        out = System.out;
        err = System.err;
    }

    public static FileOutputStream newFileOutputStream(FileDescriptor descriptor) {
        if (descriptor != FileDescriptor.out && descriptor != FileDescriptor.err) return new FileOutputStream(descriptor);
        PrintStream stream = descriptor == FileDescriptor.out ? out : err;
        return new FileOutputStream(new FileDescriptor()) {
            @Override
            public void write(int data) {
                stream.write(data);
            }

            @Override
            public void write(byte[] data) {
                stream.write(data, 0, data.length);
            }

            @Override
            public void write(byte[] data, int offset, int length) {
                stream.write(data, offset, length);
            }

            @Override
            public void close() {
                stream.close();
            }
        };
    }

    public static FileInputStream newFileInputStream(FileDescriptor descriptor) {
        if (descriptor != FileDescriptor.in) return new FileInputStream(descriptor);
        return new FileInputStream(new FileDescriptor()) {
            @Override
            public int read() {
                return Keyboard.KEYS.read();
            }

            @Override
            public int read(byte[] into) {
                return read(into, 0, into.length);
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return Keyboard.KEYS.read(into, offset, length);
            }

            @Override
            public byte[] readAllBytes() throws IOException {
                return Keyboard.KEYS.readAllBytes();
            }

            @Override
            public int available() {
                return 0;
            }
        };
    }

    public static Writer newFileWriter(FileDescriptor descriptor) {
        return new OutputStreamWriter(newFileOutputStream(descriptor));
    }

    public static Reader newFileReader(FileDescriptor descriptor) {
        return new InputStreamReader(newFileInputStream(descriptor));
    }

    static PrintStream screen() {
        return out;
    }
}
