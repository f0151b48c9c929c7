package grader;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;
import java.util.concurrent.atomic.*;

/** Between plain data, in the encoding of grader.values, and Java's types. */
final class Convert {
    private static final int MAX_DEPTH = 100;
    static final int MAX_BYTES = 8 << 20;
    private static final int MAX_DIGITS = 20_000;
    /** What this case's shared values have become, by their number and type. */
    private static Map<List<Object>, Object> shared;
    private long room = MAX_BYTES;
    /** How many values to take from an iterator. With 0, no object is read either. */
    private int takes;
    private final List<Object> around = new ArrayList<>();

    /** An object of the student's that an earlier call has made. */
    record Live(Object value) {}

    /** The data does not fit the type. */
    static final class Misfit extends Exception {}

    static final class NotPlainData extends Exception {
        final List<String> why;

        NotPlainData(String reason, String name) {
            why = List.of(reason, name);
        }
    }

    static void beginCase() {
        shared = new HashMap<>();
    }

    static Object toJava(Object data, Type type) throws Misfit {
        Class<?> cls = raw(type);
        if (data instanceof Live live && cls.isInstance(live.value())) return live.value();
        if (data instanceof Live) throw new Misfit();
        if (cls == Optional.class) return Optional.ofNullable(toJava(data, parameter(type, 0)));
        if (data instanceof Map<?, ?> map && map.size() == 1) {
            Object content = map.values().iterator().next();
            switch ((String) map.keySet().iterator().next()) {
                case "$tuple" -> data = content;
                case "$array" -> data = content instanceof List ? content : List.of();
                case "$date" -> data = java.time.LocalDate.parse((String) content);
                case "$set", "$frozenset" -> {
                    return toCollection((List<?>) content, cls == Object.class ? Set.class : type);
                }
                case "$dict" -> {
                    return toMap((List<?>) content, type);
                }
                case "$typed" -> {
                    return toTyped((List<?>) ((List<?>) content).get(0), ((List<?>) content).get(1), type);
                }
                case "$decimal" -> data = exact(new BigDecimal((String) content), cls);
                case "$fraction" -> {
                    String[] terms = ((String) content).split("/");
                    BigDecimal numerator = new BigDecimal(new BigInteger(terms[0], 16));
                    data = exact(numerator.divide(new BigDecimal(new BigInteger(terms[1], 16)), MathContext.DECIMAL128), cls);
                }
                case "$int" -> data = new BigInteger(((String) content).replace("0x", ""), 16);
                case "$bytes" -> data = Base64.getDecoder().decode((String) content);
                case "$float", "$float32" -> data = Double.valueOf(((String) content).replace("nan", "NaN").replace("inf", "Infinity"));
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

    /** Of a value's form, Java keeps only that it is one object with another. */
    private static Object toTyped(List<?> form, Object content, Type type) throws Misfit {
        if (shared == null || !form.get(0).equals("shared")) return toJava(content, type);
        List<Object> key = List.of(form.get(1), type);
        if (!shared.containsKey(key)) shared.put(key, toJava(content, type));
        return shared.get(key);
    }

    private static Number exact(BigDecimal number, Class<?> cls) {
        boolean isWhole = number.stripTrailingZeros().scale() <= 0;
        return cls.isInstance(number) || !isWhole ? number : number.toBigInteger();
    }

    private static Object toRecord(List<?> items, Class<?> cls) throws Misfit {
        RecordComponent[] components = cls.getRecordComponents();
        if (components.length != items.size()) throw new Misfit();
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            values[i] = toJava(items.get(i), components[i].getGenericType());
        }
        try {
            Constructor<?> constructor = cls.getDeclaredConstructor(types);
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException | InaccessibleObjectException refused) {
            throw new Misfit();
        }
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
        if (cls.isRecord()) return toRecord(items, cls);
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

    static Object toData(Object value, int takes) throws NotPlainData {
        Convert convert = new Convert();
        convert.takes = takes;
        return convert.plain(value, MAX_DEPTH);
    }

    private Object plain(Object value, int depth) throws NotPlainData {
        room -= 3 + (value instanceof CharSequence text ? text.length() : 0);
        if (room < 0) throw new NotPlainData("size", "");
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof CharSequence || value instanceof Character) return value.toString();
        if (value instanceof Number number) return number(number);
        if (value instanceof char[] chars) return Map.of("$chars", plain(new String(chars), depth));
        if (value instanceof OptionalInt maybe) return maybe.isPresent() ? maybe.getAsInt() : null;
        if (value instanceof OptionalLong maybe) return maybe.isPresent() ? maybe.getAsLong() : null;
        if (value instanceof OptionalDouble maybe) return maybe.isPresent() ? number(maybe.getAsDouble()) : null;
        if (depth == 0) throw new NotPlainData("nesting", "");
        return container(value, depth);
    }

    private static Object number(Number value) throws NotPlainData {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return value;
        }
        if (value instanceof Double number) return Double.isFinite(number) ? number : Map.of("$float", number.toString());
        if (value instanceof Float) return Map.of("$float32", value.toString());
        if (value instanceof BigInteger whole) {
            return whole.bitLength() < 13_000 ? whole : Map.of("$int", whole.toString(16));
        }
        if (value instanceof BigDecimal decimal) {
            if (decimal.precision() + Math.abs((long) decimal.scale()) > MAX_DIGITS) throw new NotPlainData("size", "");
            return Map.of("$decimal", decimal.toString());
        }
        if (value instanceof AtomicInteger || value instanceof AtomicLong) return value.longValue();
        throw new NotPlainData("type", value.getClass().getSimpleName());
    }

    private Object container(Object value, int depth) throws NotPlainData {
        if (value instanceof Optional<?> maybe) return plain(maybe.orElse(null), depth - 1);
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
        // By its name, since loading the class takes time.
        if (value.getClass().getName().equals("java.time.LocalDate")) return Map.of("$date", value.toString());
        if (takes != 0 && !(value instanceof Map.Entry)) return unfolded(value, depth);
        for (Object field : fields(value)) items.add(plain(field, depth - 1));
        return Map.of("$tuple", items);
    }

    private Object unfolded(Object value, int depth) throws NotPlainData {
        String name = value.getClass().getSimpleName();
        if (value instanceof Enum<?> member) return object(name, List.of(List.of("name", member.name())), "member");
        boolean isObject = takes < 0 && Fields.isStudents(value.getClass());
        Iterator<?> iterator = around.isEmpty() && !isObject ? iteratorOf(value) : null;
        List<Object> items = new ArrayList<>();
        if (iterator != null) {
            while (items.size() < takes && iterator.hasNext()) items.add(plain(iterator.next(), depth - 1));
            return Map.of("$yields", List.of(items, items.size() == takes));
        }
        if (!Fields.isStudents(value.getClass())) throw new NotPlainData("type", name);
        for (int level = 1; level <= around.size(); level++) {
            if (around.get(around.size() - level) == value) return object(name, List.of(List.of("\u2026", level)), "");
        }
        around.add(value);
        for (var field : Fields.of(value).entrySet()) items.add(Arrays.asList(field.getKey(), field(field.getValue(), depth)));
        around.remove(around.size() - 1);
        return object(name, items, value instanceof Record ? "tuple" : "");
    }

    /** What cannot be read matters only if the reference has this field. */
    private Object field(Object value, int depth) throws NotPlainData {
        try {
            return plain(value, depth - 1);
        } catch (NotPlainData error) {
            if (error.why.get(0).equals("size")) throw error;
            return object(error.why.get(1), List.of(), "");
        }
    }

    private static Object object(String name, List<?> fields, String countsAs) {
        return Map.of("$object", List.of(name, fields, countsAs));
    }

    private static Iterator<?> iteratorOf(Object value) {
        if (value instanceof java.util.stream.BaseStream<?, ?> stream) return stream.iterator();
        if (value instanceof Iterator<?> iterator) return iterator;
        // A class with a name is an object with fields, even if a loop can go over it.
        boolean isNameless = value.getClass().isAnonymousClass() || value.getClass().isSynthetic();
        return isNameless && value instanceof Iterable<?> iterable ? iterable.iterator() : null;
    }

    /** Of a record or a map's entry, which are Java's tuples. */
    private static List<Object> fields(Object value) throws NotPlainData {
        if (value instanceof Map.Entry<?, ?> entry) return Arrays.asList(entry.getKey(), entry.getValue());
        String name = value.getClass().getSimpleName();
        if (!(value instanceof Record)) throw new NotPlainData("type", name);
        List<Object> fields = new ArrayList<>();
        try {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Field field = value.getClass().getDeclaredField(component.getName());
                field.setAccessible(true);
                fields.add(field.get(value));
            }
        } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
            throw new NotPlainData("type", name);
        }
        return fields;
    }

    /** Python's sets and keys hold tuples and frozensets, where Java's hold lists and sets. */
    private static Object key(Object data) {
        if (data instanceof Map<?, ?> map && map.containsKey("$set")) return Map.of("$frozenset", map.get("$set"));
        if (data instanceof Map<?, ?> map && map.containsKey("$chars")) return map.get("$chars");
        if (data instanceof Map<?, ?> map && map.containsKey("$tuple")) return key(map.get("$tuple"));
        if (!(data instanceof List<?> list)) return data;
        List<Object> items = new ArrayList<>();
        for (Object item : list) items.add(key(item));
        return Map.of("$tuple", items);
    }
}
