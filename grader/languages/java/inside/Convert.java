package grader;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Between plain data, in the encoding of grader.values, and Java's types. */
final class Convert {
    private static final int MAX_DEPTH = 100;
    static final int MAX_BYTES = 8 << 20;
    private long room = MAX_BYTES;

    /** The data does not fit the type. */
    static final class Misfit extends Exception {}

    static final class NotPlainData extends Exception {
        final List<String> why;

        NotPlainData(String reason, String name) {
            why = List.of(reason, name);
        }
    }

    static Object toJava(Object data, Type type) throws Misfit {
        Class<?> cls = raw(type);
        if (data instanceof Map<?, ?> map && map.size() == 1) {
            Object content = map.values().iterator().next();
            switch ((String) map.keySet().iterator().next()) {
                case "$tuple" -> data = content;
                case "$set", "$frozenset" -> {
                    return toCollection((List<?>) content, cls == Object.class ? Set.class : type);
                }
                case "$dict" -> {
                    return toMap((List<?>) content, type);
                }
                case "$int" -> data = new BigInteger(((String) content).replace("0x", ""), 16);
                case "$bytes" -> data = Base64.getDecoder().decode((String) content);
                case "$float" -> data = Double.valueOf(((String) content).replace("nan", "NaN").replace("inf", "Infinity"));
                default -> {}
            }
        }
        if (data instanceof List<?> list) return toCollection(list, type);
        if (data instanceof Map<?, ?> map) {
            List<Object> pairs = new ArrayList<>();
            for (var entry : map.entrySet()) pairs.add(Arrays.asList(entry.getKey(), entry.getValue()));
            return toMap(pairs, type);
        }
        if (data instanceof Number number) return toNumber(number, cls);
        if (data instanceof String text) {
            if ((cls == char.class || cls == Character.class) && text.length() == 1) return text.charAt(0);
            if (cls == char[].class) return text.toCharArray();
        }
        if (data == null ? !cls.isPrimitive() : cls.isInstance(data)) return data;
        if (cls == boolean.class && data instanceof Boolean) return data;
        throw new Misfit();
    }

    private static Object toNumber(Number number, Class<?> cls) throws Misfit {
        if (cls == double.class || cls == Double.class) return number.doubleValue();
        if (cls == float.class || cls == Float.class) return number.floatValue();
        if (cls == BigDecimal.class) return new BigDecimal(number.toString());
        if (number instanceof BigInteger whole) {
            int bits = whole.bitLength();
            if (bits < 32 && (cls == int.class || cls.isAssignableFrom(Integer.class))) return whole.intValue();
            if (bits < 64 && (cls == long.class || cls.isAssignableFrom(Long.class))) return whole.longValue();
            if (bits < 16 && (cls == short.class || cls == Short.class)) return whole.shortValue();
            if (bits < 8 && (cls == byte.class || cls == Byte.class)) return whole.byteValue();
        }
        if (cls.isInstance(number)) return number;
        throw new Misfit();
    }

    private static Object toCollection(List<?> items, Type type) throws Misfit {
        Class<?> cls = raw(type);
        if (cls.isArray()) {
            Type element = type instanceof GenericArrayType g ? g.getGenericComponentType() : cls.getComponentType();
            Object array = Array.newInstance(cls.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, toJava(items.get(i), element));
            return array;
        }
        for (Collection<Object> made : List.<Collection<Object>>of(
                new ArrayList<>(), new LinkedHashSet<>(), new LinkedList<>(), new TreeSet<>(), new ArrayDeque<>(), new Stack<>())) {
            if (!cls.isInstance(made)) continue;
            for (Object item : items) made.add(toJava(item, parameter(type, 0)));
            return made;
        }
        throw new Misfit();
    }

    private static Object toMap(List<?> pairs, Type type) throws Misfit {
        Map<Object, Object> made = raw(type).isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        if (!raw(type).isInstance(made)) throw new Misfit();
        for (Object each : pairs) {
            List<?> pair = (List<?>) each;
            made.put(toJava(pair.get(0), parameter(type, 0)), toJava(pair.get(1), parameter(type, 1)));
        }
        return made;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType generic) return raw(generic.getRawType());
        if (type instanceof GenericArrayType array) return raw(array.getGenericComponentType()).arrayType();
        if (type instanceof WildcardType wildcard) return raw(wildcard.getUpperBounds()[0]);
        if (type instanceof TypeVariable<?> variable) return raw(variable.getBounds()[0]);
        return (Class<?>) type;
    }

    private static Type parameter(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    static Object toData(Object value) throws NotPlainData {
        return new Convert().plain(value, MAX_DEPTH);
    }

    private Object plain(Object value, int depth) throws NotPlainData {
        room -= 3 + (value instanceof CharSequence text ? text.length() : 0);
        if (room < 0) throw new NotPlainData("size", "");
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof CharSequence || value instanceof Character) return value.toString();
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return value;
        }
        if (value instanceof BigInteger whole) {
            return whole.bitLength() < 13_000 ? whole : Map.of("$int", whole.toString(16));
        }
        if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            Double number = Double.valueOf(value.toString());  // So that 0.1f is 0.1.
            return Double.isFinite(number) ? number : Map.of("$float", number.toString());
        }
        if (depth == 0) throw new NotPlainData("nesting", "");
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(plain(Array.get(value, i), depth - 1));
            return items;
        }
        if (value instanceof Collection<?> collection) {
            boolean isSet = value instanceof Set;
            for (Object item : collection) items.add(isSet ? key(plain(item, depth - 1)) : plain(item, depth - 1));
            return isSet ? Map.of("$set", items) : items;
        }
        if (value instanceof Map<?, ?> map) {
            for (var entry : map.entrySet()) {
                items.add(Arrays.asList(key(plain(entry.getKey(), depth - 1)), plain(entry.getValue(), depth - 1)));
            }
            return Map.of("$dict", items);
        }
        throw new NotPlainData("type", value.getClass().getSimpleName());
    }

    /** Python's sets and keys hold tuples and frozensets, where Java's hold lists and sets. */
    private static Object key(Object data) {
        if (data instanceof Map<?, ?> map && map.containsKey("$set")) return Map.of("$frozenset", map.get("$set"));
        if (!(data instanceof List<?> list)) return data;
        List<Object> items = new ArrayList<>();
        for (Object item : list) items.add(key(item));
        return Map.of("$tuple", items);
    }
}
