package grader;

import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.*;

/** Arrays and collections exist at both ends. What one end changes goes to the other with the next message. */
final class Containers {
    /** So many items are watched, besides those of the call under way. Older containers become copies. */
    private static final int WATCHED = 20_000;
    private static final int ITEMS_A_CONTAINER = 32;
    private static final Set<String> KEPT_CLASSES = Set.of(
            "LinkedList", "Stack", "Vector", "ArrayDeque", "CopyOnWriteArrayList", "ConcurrentHashMap", "StringBuilder");

    private final Values values;
    private final Map<Long, Twin> byNumber = new LinkedHashMap<>();
    private final Map<Object, Twin> byObject = new IdentityHashMap<>();
    private long message;

    private static final class Twin {
        long number;
        Object shown;
        /** What is filled. It differs from what is shown if that cannot be changed. */
        Object inner;
        /** Its items when the ends last agreed, or null while it is filled. */
        Object items;
        long sentIn = -1;
    }

    Containers(Values values) {
        this.values = values;
    }

    static boolean isOne(Object value) {
        return value.getClass().isArray() || value instanceof Collection || value instanceof Map || value instanceof StringBuilder;
    }

    void beginMessage() {
        message++;
    }

    /** Must only be called while no call is under way. */
    void forgetOld() {
        long total = 0;
        for (Twin each : byNumber.values()) total += weight(each);
        for (var all = byNumber.values().iterator(); total > WATCHED; all.remove()) {
            Twin oldest = all.next();
            total -= weight(oldest);
            byObject.remove(oldest.shown);
        }
    }

    private static int weight(Twin twin) {
        return ITEMS_A_CONTAINER + (twin.items == null ? 0 : Array.getLength(twin.items));
    }

    Object encode(Object container) {
        Twin twin = byObject.get(container);
        if (twin == null) twin = add(values.link.newNumber(), container, container);
        if (twin.sentIn == message) return List.of("container", twin.number);
        twin.sentIn = message;
        byNumber.put(twin.number, byNumber.remove(twin.number));
        Object items = twin.items = items(container);
        List<Object> encoded = new ArrayList<>();
        for (int i = 0; i < Array.getLength(items); i++) encoded.add(values.encode(Array.get(items, i)));
        Object order = container instanceof SortedSet<?> set ? set.comparator()
                : container instanceof SortedMap<?, ?> map ? map.comparator()
                : container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
        String name = container.getClass().getName();
        boolean isFixed = name.matches("java\\.util\\.(ImmutableCollections.*|Collections\\$(Unmodifiable|Empty|Singleton).*)");
        return Arrays.asList("container", twin.number, kind(container), isFixed, values.encode(order), encoded);
    }

    List<Object> changes() {
        List<Object> changed = new ArrayList<>();
        for (Twin each : new ArrayList<>(byNumber.values())) {
            try {
                if (each.items != null && each.sentIn != message && !same(each.items, items(each.shown))) changed.add(encode(each.shown));
            } catch (ConcurrentModificationException staleView) {
                each.items = null;
            }
        }
        return changed;
    }

    void apply(List<?> changes) throws Exception {
        for (Object each : changes) decode((List<?>) each);
    }

    Object decode(List<?> data) throws Exception {
        long number = ((Number) data.get(1)).longValue();
        Twin twin = byNumber.get(number);
        if (data.size() == 2) return twin == null ? null : twin.shown;
        List<?> encoded = (List<?>) data.get(5);
        boolean isNew = twin == null;
        if (isNew) {
            Object inner = empty((String) data.get(2), encoded.size(), values.decode(data.get(4)));
            twin = add(number, (Boolean) data.get(3) ? fixed(inner) : inner, inner);
        }
        twin.items = null;
        Object[] items = values.decodeAll(encoded);
        try {
            if (isNew || !same(items(twin.inner), items)) fill(twin.inner, items);
        } catch (UnsupportedOperationException view) {
            // It shows another container, whose own change arrives too.
        }
        twin.items = items(twin.shown);
        return twin.shown;
    }

    private Twin add(long number, Object shown, Object inner) {
        Twin twin = new Twin();
        twin.number = number;
        twin.shown = shown;
        twin.inner = inner;
        byNumber.put(number, twin);
        byObject.put(shown, twin);
        return twin;
    }

    /** Returns the items in a new array. A map's keys and values take turns. */
    private static Object items(Object container) {
        if (container instanceof Collection<?> collection) return collection.toArray();
        if (container instanceof StringBuilder text) return text.toString().toCharArray();
        if (container instanceof Map<?, ?> map) {
            List<Object> items = new ArrayList<>();
            for (var entry : map.entrySet()) Collections.addAll(items, entry.getKey(), entry.getValue());
            return items.toArray();
        }
        int length = Array.getLength(container);
        Object copy = Array.newInstance(container.getClass().getComponentType(), length);
        System.arraycopy(container, 0, copy, 0, length);
        return copy;
    }

    private static boolean same(Object before, Object now) {
        if (!(before instanceof Object[] old && now instanceof Object[] items)) return Objects.deepEquals(before, now);
        for (int i = 0; i < old.length && old.length == items.length; i++) {
            boolean isPlain = old[i] instanceof String || old[i] instanceof Character
                    || old[i] instanceof Number && old[i].getClass().getClassLoader() == null;
            if (old[i] != items[i] && !(isPlain && old[i].equals(items[i]))) return false;
        }
        return old.length == items.length;
    }

    private String kind(Object container) {
        Class<?> type = container.getClass();
        if (type.isArray()) return values.link.nameOf(type);
        if (type.getName().startsWith("java.") && KEPT_CLASSES.contains(type.getSimpleName())) return type.getSimpleName();
        if (container instanceof Map) return container instanceof SortedMap ? "TreeMap" : "Map";
        if (container instanceof Set) return container instanceof SortedSet ? "TreeSet" : "Set";
        if (container instanceof PriorityQueue) return "PriorityQueue";
        return container instanceof Queue ? "LinkedList" : "List";
    }

    @SuppressWarnings("unchecked")
    private Object empty(String kind, int length, Object order) {
        return switch (kind) {
            case "List" -> new ArrayList<>();
            case "Set" -> new LinkedHashSet<>();
            case "Map" -> new LinkedHashMap<>();
            case "LinkedList" -> new LinkedList<>();
            case "Stack" -> new Stack<>();
            case "Vector" -> new Vector<>();
            case "ArrayDeque" -> new ArrayDeque<>();
            case "CopyOnWriteArrayList" -> new CopyOnWriteArrayList<>();
            case "ConcurrentHashMap" -> new ConcurrentHashMap<>();
            case "StringBuilder" -> new StringBuilder();
            case "TreeSet" -> new TreeSet<>((Comparator<Object>) order);
            case "TreeMap" -> new TreeMap<>((Comparator<Object>) order);
            case "PriorityQueue" -> new PriorityQueue<>((Comparator<Object>) order);
            default -> Array.newInstance(values.link.named(kind).getComponentType(), length);
        };
    }

    private static Object fixed(Object inner) {
        if (inner instanceof NavigableSet<?> set) return Collections.unmodifiableNavigableSet(set);
        if (inner instanceof NavigableMap<?, ?> map) return Collections.unmodifiableNavigableMap(map);
        if (inner instanceof Set<?> set) return Collections.unmodifiableSet(set);
        return inner instanceof Map<?, ?> map ? Collections.unmodifiableMap(map) : Collections.unmodifiableList((List<?>) inner);
    }

    @SuppressWarnings("unchecked")
    private static void fill(Object container, Object[] items) {
        if (container instanceof List<?> list && list.size() == items.length) {
            var place = (ListIterator<Object>) list.listIterator();
            for (Object each : items) {
                place.next();
                place.set(each);
            }
        } else if (container instanceof Collection<?> collection) {
            // A map's view can lose items, but cannot be filled again.
            if (items.length < collection.size()) collection.retainAll(new HashSet<>(Arrays.asList(items)));
            if (same(collection.toArray(), items)) return;
            collection.clear();
            Collections.addAll((Collection<Object>) collection, items);
        } else if (container instanceof Map<?, ?> map) {
            map.clear();
            for (int i = 0; i < items.length; i += 2) ((Map<Object, Object>) map).put(items[i], items[i + 1]);
        } else if (container instanceof StringBuilder text) {
            text.setLength(0);
            for (Object each : items) text.append((char) each);
        } else {
            for (int i = 0; i < items.length; i++) Array.set(container, i, items[i]);
        }
    }

    /** Returns a copy for one who declares a class, such as ArrayList, where the other has its interface. */
    static Object copyAs(Class<?> type, Object value) {
        if (value instanceof List<?> list && type == ArrayList.class) return new ArrayList<>(list);
        if (value instanceof List<?> list && type == LinkedList.class) return new LinkedList<>(list);
        if (value instanceof Set<?> set && type == HashSet.class) return new LinkedHashSet<>(set);
        if (value instanceof Map<?, ?> map && type == HashMap.class) return new LinkedHashMap<>(map);
        return Members.UNFIT;
    }
}
