package grader;

import java.io.*;

/** Stands in for `System.console()`, which is null without a terminal. */
public final class Terminal implements Flushable {
    private Terminal() {}

    public static Terminal console() {
        return new Terminal();
    }

    public String readLine() {
        try {
            // The keyboard gives no more than a line, so this reader keeps nothing back.
            return new BufferedReader(reader()).readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public String readLine(String prompt, Object... values) {
        return format(prompt, values).readLine();
    }

    public char[] readPassword() {
        return readPassword("");
    }

    public char[] readPassword(String prompt, Object... values) {
        String line = readLine(prompt, values);
        return line == null ? null : line.toCharArray();
    }

    public Terminal format(String text, Object... values) {
        Streams.screen().format(text, values);
        return this;
    }

    public Terminal printf(String text, Object... values) {
        return format(text, values);
    }

    public Reader reader() {
        return new InputStreamReader(Keyboard.KEYS);
    }

    public PrintWriter writer() {
        return new PrintWriter(Streams.screen(), true);
    }

    public java.nio.charset.Charset charset() {
        return java.nio.charset.StandardCharsets.UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {}
}
