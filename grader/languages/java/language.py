"""Java's entry in the registry."""

from grader.languages.java.bluej import BlueJ
from grader.languages.java.junit.suites import JavaSuites
from grader.languages.java.reader import JavaReader
from grader.languages.java.starter import java_class
from grader.languages.java.voice import JavaVoice
from grader.languages.protocol import Language

JAVA = Language(
    name="Java",
    id="java",
    suffixes=(".java",),
    host=f"{__package__}.host:open_host",
    reader=JavaReader(),
    voice=JavaVoice(),
    kit=BlueJ(),
    suites=JavaSuites(),
    reads_input_itself=True,
    starts_slowly=True,
    file_stem=java_class,
    whereabouts=f"{__package__}.jdk:account",
)
