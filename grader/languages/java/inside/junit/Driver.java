package grader;

import java.util.*;
import java.util.function.BiConsumer;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;
import org.opentest4j.AssertionFailedError;

/** All that needs JUnit itself. It is compiled with the tests, against the course's own jars. */
public final class Driver implements BiConsumer<List<Class<?>>, Recorder>, TestExecutionListener {
    private final Set<String> dynamic = new HashSet<>();
    private Recorder recorder;
    private TestPlan plan;

    @Override
    public void accept(List<Class<?>> classes, Recorder recorder) {
        this.recorder = recorder;
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(
                !(test.getSource().orElse(null) instanceof MethodSource source) || recorder.wants(place(source)));
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(classes.stream().map(each -> DiscoverySelectors.selectClass(each)).toList())
                .filters(filter)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        LauncherFactory.create().execute(request.build(), this);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        dynamic.add(test.getUniqueId());
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest()) recorder.started(place(test));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        ended(test, new Recorder.Result("skipped", null, null, null));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String state = switch (result.getStatus()) {
            case SUCCESSFUL -> "passed";
            case ABORTED -> "skipped";
            case FAILED -> "failed";
        };
        Throwable error = result.getThrowable().orElse(null);
        if (error instanceof AssertionFailedError values && values.isExpectedDefined() && values.isActualDefined()) {
            ended(test, new Recorder.Result(state, error, values.getExpected().getStringRepresentation(), values.getActual().getStringRepresentation()));
        } else {
            ended(test, new Recorder.Result(state, error, null, null));
        }
    }

    private void ended(TestIdentifier test, Recorder.Result result) {
        if (test.isTest()) {
            recorder.finished(place(test), dynamic.contains(test.getUniqueId()), result);
        } else if (!result.state().equals("passed")) {
            neverRun(test, result);
            recorder.leftContainer();
        }
    }

    private void neverRun(TestIdentifier test, Recorder.Result result) {
        if (test.getSource().orElse(null) instanceof MethodSource source) recorder.neverRun(place(source), result);
        for (TestIdentifier each : plan.getChildren(test)) neverRun(each, result);
    }

    /** A dynamic test is named after the method that made it. */
    private Recorder.Place place(TestIdentifier test) {
        if (!dynamic.contains(test.getUniqueId()) && test.getSource().orElse(null) instanceof MethodSource source) return place(source);
        if (dynamic.contains(test.getUniqueId())) return place(plan.getParent(test).orElseThrow());
        boolean isOfClass = test.getSource().orElse(null) instanceof ClassSource;
        String type = isOfClass ? ((ClassSource) test.getSource().get()).getClassName() : "";
        return new Recorder.Place(type, test.getDisplayName().replaceAll("[\\[(].*", ""));
    }

    private static Recorder.Place place(MethodSource source) {
        return new Recorder.Place(source.getClassName(), source.getMethodName().replaceAll("\\[.*", ""));
    }
}
