package grader;

import java.io.File;
import java.lang.reflect.*;
import java.math.*;
import java.nio.file.Path;
import java.time.*;
import java.util.*;

/** Turns values into JSON and back. Plain data goes by value, and other objects as numbered handles. */
final class Values {
    private static final Set<Class<?>> AS_TEXT = Set.of(
            Long.class, Short.class, Byte.class, Double.class, Float.class, Character.class,
            BigInteger.class, BigDecimal.class, UUID.class, File.class, Locale.class);
    private static final int MAX_CAUSES = 10;

    final Containers containers = new Containers(this);
    /** The names of the types that each object of the other end has there. */
    final Map<Object, List<?>> foreign = new IdentityHashMap<>();
    final Map<Object, String> messages = new IdentityHashMap<>();
    final Link link;
    boolean sentPath;
    private final Map<Long, Object> objects = new HashMap<>();
    private final Map<Object, Long> numbers = new IdentityHashMap<>();
    private final Map<Class<?>, List<Object>> descriptions = new HashMap<>();

    Values(Link link) {
        this.link = link;
    }

    void bind(Object object, long number) {
        objects.put(number, object);
        numbers.put(object, number);
    }

    /** Returns whether an object of this end was handed to the other as a handle. */
    boolean isLent(Object object) {
        return numbers.containsKey(object) && !foreign.containsKey(object);
    }

    List<Object> encodeAll(Object[] items) {
        List<Object> encoded = new ArrayList<>();
        for (Object each : items) encoded.add(encode(each));
        return encoded;
    }

    Object[] decodeAll(List<?> items) throws Exception {
        Object[] decoded = new Object[items.size()];
        for (int i = 0; i < decoded.length; i++) decoded[i] = decode(items.get(i));
        return decoded;
    }

    Object encode(Object value) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Integer) return value;
        if (foreign.containsKey(value)) return List.of("known", numbers.get(value));
        Class<?> type = value.getClass();
        sentPath |= value instanceof Path || value instanceof File;
        if (value instanceof Locale locale) return List.of("Locale", locale.toLanguageTag());
        if (AS_TEXT.contains(type)) return List.of(type.getSimpleName(), value.toString());
        if (value instanceof Enum<?> constant && link.nameOf(constant.getDeclaringClass()) != null) {
            return List.of("enum", link.nameOf(constant.getDeclaringClass()), constant.name());
        }
        if (value instanceof Throwable error) return handle(error, 0);
        if (type.getName().startsWith("java.") || type.getName().startsWith("sun.")) {
            Object plain = encodeLibrary(value);
            if (plain != null) return plain;
        }
        boolean isCopied = Containers.isOne(value) && (type.isArray() || !hasShape(type));
        return isCopied ? containers.encode(value) : handle(value, 0);
    }

    private Object encodeLibrary(Object value) {
        if (value instanceof Optional<?> one) return Arrays.asList("Optional", encode(one.orElse(null)));
        if (value instanceof OptionalInt one) return Arrays.asList("OptionalInt", one.isPresent() ? one.getAsInt() : null);
        if (value instanceof OptionalLong one) return Arrays.asList("OptionalLong", one.isPresent() ? encode(one.getAsLong()) : null);
        if (value instanceof OptionalDouble one) return Arrays.asList("OptionalDouble", one.isPresent() ? encode(one.getAsDouble()) : null);
        if (value instanceof Map.Entry<?, ?> entry) return Arrays.asList("Entry", encode(entry.getKey()), encode(entry.getValue()));
        if (value instanceof Path) return List.of("Path", value.toString());
        if (value instanceof ZoneId) return List.of("ZoneId", value.toString());
        if (value.getClass() == Date.class) return List.of("Date", "" + ((Date) value).getTime());
        boolean isTime = value.getClass().getPackageName().equals("java.time") && !(value instanceof InstantSource);
        return isTime ? List.of("time", value.getClass().getSimpleName(), value.toString()) : null;
    }

    private boolean hasShape(Class<?> type) {
        for (Class<?> each : Members.lineage(type)) if (link.nameInShape(each) != null) return true;
        return false;
    }

    private List<Object> handle(Object value, int causes) {
        if (foreign.containsKey(value)) return List.of("known", numbers.get(value));
        if (!numbers.containsKey(value)) bind(value, link.newNumber());
        List<Object> encoded = new ArrayList<>(List.of("object", numbers.get(value)));
        encoded.addAll(description(value.getClass()));
        if (value instanceof Throwable error) {
            // What a failed assertion says may hold the expected value.
            encoded.add(link instanceof Bridge && error instanceof AssertionError ? null : error.getMessage());
            encoded.add(error.getCause() == null || causes == MAX_CAUSES ? null : handle(error.getCause(), causes + 1));
        }
        return encoded;
    }

    /** Returns the names of a class's types, and of the methods that it does not take from an interface. */
    private List<Object> description(Class<?> type) {
        if (descriptions.containsKey(type)) return descriptions.get(type);
        List<Object> names = new ArrayList<>();
        Set<Object> defaults = new TreeSet<>(), own = new HashSet<>();
        for (Class<?> each : Members.lineage(type)) {
            if (link.nameOf(each) != null) names.add(link.nameOf(each));
            for (Method method : link instanceof Bridge ? each.getDeclaredMethods() : new Method[0]) {
                if (!each.isInterface()) own.add(method.getName());
                else if (method.isDefault()) defaults.add(method.getName());
            }
        }
        defaults.retainAll(own);
        descriptions.put(type, List.of(names, new ArrayList<>(defaults)));
        return descriptions.get(type);
    }

    Object decode(Object data) throws Exception {
        if (data == null || data instanceof String || data instanceof Boolean) return data;
        if (data instanceof BigInteger number) return number.intValueExact();
        List<?> list = (List<?>) data;
        Object first = list.get(1);
        String text = first instanceof String string ? string : null;
        return switch ((String) list.get(0)) {
            case "known" -> Objects.requireNonNull(objects.get(((Number) first).longValue()));
            case "object" -> decodeHandle(list);
            case "container" -> containers.decode(list);
            case "enum" -> constant(link.named(text), list.get(2));
            case "Long" -> Long.valueOf(text);
            case "Short" -> Short.valueOf(text);
            case "Byte" -> Byte.valueOf(text);
            case "Double" -> Double.valueOf(text);
            case "Float" -> Float.valueOf(text);
            case "Character" -> Character.valueOf(text.charAt(0));
            case "BigInteger" -> new BigInteger(text);
            case "BigDecimal" -> new BigDecimal(text);
            case "UUID" -> UUID.fromString(text);
            case "File" -> new File(text);
            case "Path" -> Path.of(text);
            case "Locale" -> Locale.forLanguageTag(text);
            case "ZoneId" -> ZoneId.of(text);
            case "Date" -> new Date(Long.parseLong(text));
            case "time" -> Class.forName("java.time." + text).getMethod("parse", CharSequence.class).invoke(null, list.get(2));
            case "Optional" -> Optional.ofNullable(decode(first));
            case "OptionalInt" -> first == null ? OptionalInt.empty() : OptionalInt.of((Integer) decode(first));
            case "OptionalLong" -> first == null ? OptionalLong.empty() : OptionalLong.of((Long) decode(first));
            case "OptionalDouble" -> first == null ? OptionalDouble.empty() : OptionalDouble.of((Double) decode(first));
            case "Entry" -> new AbstractMap.SimpleEntry<>(decode(first), decode(list.get(2)));
            default -> throw new IllegalArgumentException("no value");
        };
    }

    private static Object constant(Class<?> type, Object name) throws Members.Missing {
        for (Object each : type != null && type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) each).name().equals(name)) return each;
        }
        throw new Members.Missing(false);
    }

    private Object decodeHandle(List<?> data) throws Exception {
        long number = ((Number) data.get(1)).longValue();
        Object object = objects.get(number);
        if (isLent(object)) return object;
        List<?> names = (List<?>) data.get(2);
        String message = data.size() > 4 ? (String) data.get(4) : null;
        if (object == null) {
            List<Class<?>> types = new ArrayList<>();
            for (Object name : names) if (link.named((String) name) != null) types.add(link.named((String) name));
            bind(object = data.size() > 4 ? exception(types, message) : link.standIn(types, (List<?>) data.get(3)), number);
        }
        foreign.put(object, names);
        link.meet(object);
        if (object instanceof Throwable error) {
            messages.put(error, message);
            try {
                if (data.get(5) != null) error.initCause((Throwable) decode(data.get(5)));
            } catch (IllegalStateException hasOne) {
                // It has crossed before, or its class allows no cause.
            }
        }
        return object;
    }

    /** Returns an exception of the nearest class that this end has. */
    private Throwable exception(List<Class<?>> types, String message) throws Exception {
        for (Class<?> type : types) {
            // JUnit gives up all tests at an OutOfMemoryError.
            boolean isUsable = Throwable.class.isAssignableFrom(type) && type != OutOfMemoryError.class;
            if (isUsable && link.nameInShape(type) != null && link instanceof Bridge) {
                return (Throwable) link.standIn(List.of(type), List.of());
            }
            if (isUsable && !Modifier.isAbstract(type.getModifiers())) {
                Throwable error = (Throwable) Members.blank(type, message);
                try {
                    if (Objects.equals(error.getMessage(), message)) return error;
                } catch (RuntimeException madeOfFields) {
                    // Such a class builds its message from fields, which are blank here.
                }
                return withOtherMessage(type, error, message);
            }
        }
        return new Error(message);
    }

    private static Throwable withOtherMessage(Class<?> type, Throwable blank, String message) {
        try {
            return (Throwable) type.getConstructor(String.class).newInstance(message);
        } catch (ReflectiveOperationException none) {
            return blank;
        }
    }
}
