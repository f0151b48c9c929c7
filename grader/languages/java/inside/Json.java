package grader;

import java.math.BigInteger;
import java.util.*;

/** Just enough JSON for the worker's requests and our replies; the JDK has none. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Whole numbers become BigInteger. The text comes from the worker, so it is well formed. */
    static Object read(String text) {
        return new Json(text).value();
    }

    private Object value() {
        switch (peek()) {
            case '"':
                return string();
            case '[':
                List<Object> list = new ArrayList<>();
                for (at++; peek() != ']'; ) list.add(value());
                at++;
                return list;
            case '{':
                Map<String, Object> map = new LinkedHashMap<>();
                for (at++; peek() != '}'; ) map.put(string(), value());
                at++;
                return map;
            default:
                int start = at;
                while (",]} ".indexOf(text.charAt(at)) < 0) at++;
                String word = text.substring(start, at);
                if (word.equals("null")) return null;
                if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
                if (word.contains(".") || word.contains("e")) return Double.valueOf(word);
                return new BigInteger(word);
        }
    }

    private char peek() {
        while (" ,:".indexOf(text.charAt(at)) >= 0) at++;
        return text.charAt(at);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                c = text.charAt(++at);
                int known = "bfnrt".indexOf(c);
                if (known >= 0) {
                    c = "\b\f\n\r\t".charAt(known);
                } else if (c == 'u') {
                    c = (char) Integer.parseInt(text, at + 1, at + 5, 16);
                    at += 4;
                }
            }
            string.append(c);
        }
        at++;
        return string.toString();
    }

    /** Takes null, booleans, numbers, strings, lists, and maps with string keys. */
    static StringBuilder write(Object value, StringBuilder out) {
        if (value instanceof String string) {
            out.append('"');
            for (char c : string.toCharArray()) {
                if (c >= ' ' && c <= '~' && c != '"' && c != '\\') out.append(c);
                else out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            }
            return out.append('"');
        }
        String separator = "";
        if (value instanceof List<?> list) {
            out.append('[');
            for (Object item : list) {
                write(item, out.append(separator));
                separator = ",";
            }
            return out.append(']');
        }
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getValue(), write(entry.getKey(), out.append(separator)).append(':'));
                separator = ",";
            }
            return out.append('}');
        }
        return out.append(value);
    }
}
