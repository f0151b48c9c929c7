package grader;

import java.lang.reflect.*;
import java.util.*;

/** Finds the method or constructor that javac would have chosen, had it seen the real class. */
final class Members {
    static final Map<String, Class<?>> PRIMITIVES = Map.of(
            "int", int.class, "long", long.class, "double", double.class, "float", float.class,
            "short", short.class, "byte", byte.class, "char", char.class, "boolean", boolean.class);
    static final Object UNFIT = new Object();
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(
            int.class, Integer.class, long.class, Long.class, double.class, Double.class, float.class, Float.class,
            short.class, Short.class, byte.class, Byte.class, char.class, Character.class, boolean.class, Boolean.class);

    private static final ClassValue<Constructor<?>> BLANK_MAKERS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                var root = Throwable.class.isAssignableFrom(type) ? Throwable.class.getConstructor(String.class) : Object.class.getConstructor();
                return sun.reflect.ReflectionFactory.getReflectionFactory().newConstructorForSerialization(type, root);
            } catch (NoSuchMethodException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
    };

    private Members() {}

    static final class Missing extends Exception {
        final boolean hasNamesake;

        Missing(boolean hasNamesake) {
            this.hasNamesake = hasNamesake;
        }
    }

    /** Returns a class, its superclasses, and then all their interfaces. */
    static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) found.add(each);
        for (int i = 0; i < found.size(); i++) {
            for (Class<?> each : found.get(i).getInterfaces()) if (!found.contains(each)) found.add(each);
        }
        return found;
    }

    static String signature(Executable member) {
        StringJoiner names = new StringJoiner(",");
        for (Class<?> each : member.getParameterTypes()) names.add(each.getSimpleName());
        return names.toString();
    }

    static List<Executable> methods(List<Class<?>> types, String name, boolean onlyStatic) {
        List<Executable> found = new ArrayList<>();
        for (Class<?> type : types) {
            for (Method each : type.getDeclaredMethods()) {
                boolean counts = !each.isBridge() && (!onlyStatic || Modifier.isStatic(each.getModifiers()));
                if (counts && each.getName().equals(name)) found.add(each);
            }
        }
        return found;
    }

    /** Calls the candidate with the reference's signature, or else the one that fits the arguments best. */
    static Object invoke(List<Executable> candidates, Object signature, Object target, Object[] arguments) throws Exception {
        Executable best = null;
        Object[] passed = null;
        boolean hasNamesake = false;
        for (Executable each : candidates) {
            if (Modifier.isPrivate(each.getModifiers()) || !each.trySetAccessible()) continue;
            hasNamesake = true;
            Object[] fitted = fitted(each, arguments);
            if (fitted == null) continue;
            boolean isExact = signature(each).equals(signature);
            if (isExact || best == null || isBetter(each, best, arguments)) {
                best = each;
                passed = fitted;
            }
            if (isExact) break;
        }
        if (best == null) throw new Missing(hasNamesake);
        return best instanceof Method method ? method.invoke(target, passed) : ((Constructor<?>) best).newInstance(passed);
    }

    private static boolean isBetter(Executable one, Executable other, Object[] arguments) {
        int difference = distance(one, arguments) - distance(other, arguments);
        // Reflection lists members in any order, and the choice must be the same in each run.
        return difference < 0 || difference == 0 && signature(one).compareTo(signature(other)) < 0;
    }

    private static int distance(Executable member, Object[] arguments) {
        if (member.isVarArgs()) return Integer.MAX_VALUE / 2;
        int sum = 0;
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = boxed(member.getParameterTypes()[i]);
            if (arguments[i] == null) continue;
            if (!type.isInstance(arguments[i])) sum += type == Long.class ? 100 : 101;
            else sum += type == Object.class ? 200 : Math.max(lineage(arguments[i].getClass()).indexOf(type), 0);
        }
        return sum;
    }

    private static Object[] fitted(Executable member, Object[] arguments) {
        Class<?>[] types = member.getParameterTypes();
        Object[] fitted = fitted(types, arguments);
        int last = types.length - 1;
        if (fitted != null || !member.isVarArgs() || arguments.length < last) return fitted;
        Object rest = Array.newInstance(types[last].getComponentType(), arguments.length - last);
        for (int i = last; i < arguments.length; i++) {
            Object item = as(types[last].getComponentType(), arguments[i]);
            if (item == UNFIT) return null;
            Array.set(rest, i - last, item);
        }
        Object[] packed = Arrays.copyOf(arguments, types.length);
        packed[last] = rest;
        return fitted(types, packed);
    }

    private static Object[] fitted(Class<?>[] types, Object[] arguments) {
        if (types.length != arguments.length) return null;
        Object[] fitted = new Object[types.length];
        for (int i = 0; i < types.length; i++) if ((fitted[i] = as(types[i], arguments[i])) == UNFIT) return null;
        return fitted;
    }

    /** Returns the value as that type, or UNFIT. A number may change its type, but never its value. */
    static Object as(Class<?> type, Object value) {
        if (type == void.class) return null;
        if (value == null) return type.isPrimitive() ? UNFIT : null;
        if (boxed(type).isInstance(value)) return value;
        if (value instanceof Collection || value instanceof Map) return Containers.copyAs(type, value);
        if (!type.isPrimitive() || !BOXES.containsValue(value.getClass()) || value instanceof Boolean) return UNFIT;
        Number number = value instanceof Character letter ? (Number) (int) letter : (Number) value;
        Number changed = switch (type.getName()) {
            case "int" -> Integer.valueOf(number.intValue());
            case "long" -> Long.valueOf(number.longValue());
            case "double" -> Double.valueOf(number.doubleValue());
            case "float" -> Float.valueOf(number.floatValue());
            case "short" -> Short.valueOf(number.shortValue());
            case "byte" -> Byte.valueOf(number.byteValue());
            default -> null;
        };
        boolean isSame = changed != null && changed.longValue() == number.longValue()
                && Double.compare(changed.doubleValue(), number.doubleValue()) == 0;
        return isSame ? changed : UNFIT;
    }

    private static Class<?> boxed(Class<?> type) {
        return BOXES.getOrDefault(type, type);
    }

    /** Returns an object of the class without running any constructor but that of Object or Throwable. */
    static Object blank(Class<?> type, String message) throws Exception {
        Constructor<?> maker = BLANK_MAKERS.get(type);
        return maker.getParameterCount() == 0 ? maker.newInstance() : maker.newInstance(message);
    }
}
