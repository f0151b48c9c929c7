package grader;

import java.io.*;
import java.util.*;

/** Starts other programs. Those that only tidy a terminal, such as `cls`, succeed and do nothing. */
public final class Commands {
    private static final String TIDYING =
            "(?i)(cmd(\\.exe)? /c |(/bin/)?(ba)?sh -c )?(cls|clear|pause|(color|title|chcp|mode) .*)";

    private final ProcessBuilder builder;

    private Commands(ProcessBuilder builder) {
        this.builder = builder;
    }

    public static Commands of(ProcessBuilder builder) {
        return new Commands(builder);
    }

    public static Commands of(Runtime runtime) {
        return new Commands(null);
    }

    public Process start() throws IOException {
        if (String.join(" ", builder.command()).matches(TIDYING)) return new Done();
        Runner.OUTPUT.reportLack("program");
        return builder.start();
    }

    public Process exec(String command) throws IOException {
        return exec(command.trim().split("\\s+"));
    }

    public Process exec(String[] words) throws IOException {
        return of(new ProcessBuilder(words)).start();
    }

    private static final class Done extends Process {
        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public InputStream getErrorStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }
}
