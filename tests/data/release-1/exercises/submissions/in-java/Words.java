import java.util.*;

public class Words {
    static Map<String, Integer> countWords(String text) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : text.split(" ")) {
            if (!word.isEmpty()) counts.merge(word, 1, Integer::sum);
        }
        return counts;
    }

    static Set<String> anagrams(String word, String[] candidates) {
        Set<String> found = new TreeSet<>();
        for (String each : candidates) {
            if (Arrays.equals(each.chars().sorted().toArray(), word.chars().sorted().toArray())) found.add(each);
        }
        return found;
    }
}
