/** Stands in for the school's template when a student did not hand it in. */
class Base {
    protected String inputFile;
    protected java.util.ArrayList<String> inputLines = new java.util.ArrayList<>();

    public void readInput(String filename) {
        inputFile = filename;
        inputLines = grader.Feed.lines();
    }

    public void printInput() {
        for (String line : inputLines) System.out.println(line);
        System.out.println(inputLines.size());
    }
}
