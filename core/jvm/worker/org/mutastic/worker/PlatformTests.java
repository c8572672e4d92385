package org.mutastic.worker;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Tests on the JUnit Platform. Jupiter's run a method at a time, from a tree that is discovered once. Other engines
 * promise less about running a part of a class, so theirs are discovered anew and run a class at a time.
 */
final class PlatformTests implements Framework {
    private static final String[] PARALLEL_MODES = {
        "junit.jupiter.execution.parallel.enabled", "junit.vintage.execution.parallel.enabled",
        "cucumber.execution.parallel.enabled"
    };

    private final Settings settings;
    private final Launcher launcher;
    /** Null before Platform 1.3, which takes no engines but those on the class path. */
    private final Replay replay;

    private final LauncherDiscoveryRequest replayRequest;

    /** A unit that is discovered for each run. */
    private static final class Selection {
        private String engine;
        private DiscoverySelector selector;
    }

    PlatformTests(Settings settings) {
        this.settings = settings;
        for (String mode : PARALLEL_MODES) {
            // One test at a time, so that what is reached can be credited to it.
            settings.configuration.put(mode, "false");
        }
        // jqwik would keep a mutant's failures in the project's folder, and try them first in other workers and builds.
        settings.configuration.put("jqwik.database", "");
        boolean canReplay = Catalogue.isPresent("org.junit.platform.launcher.core.LauncherConfig")
                && Catalogue.isPresent(Replay.JUPITER_CLASS);
        replay = canReplay ? new Replay() : null;
        launcher = canReplay ? replay.createLauncher() : LauncherFactory.create();
        replayRequest = LauncherDiscoveryRequestBuilder.request()
                .configurationParameters(settings.configuration)
                .filters(EngineFilter.includeEngines(Replay.ID))
                .build();
    }

    @Override
    public List<Unit> discover(List<Class<?>> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : classes) {
            selectors.add(DiscoverySelectors.selectClass(type));
        }
        return unitsOf(selectors);
    }

    @Override
    public List<Unit> rediscover(String key) {
        return replay != null && key.startsWith("[engine:" + Replay.JUPITER_ID + "]")
                ? unitsOf(Collections.singletonList(DiscoverySelectors.selectUniqueId(key)))
                : Collections.emptyList();
    }

    private List<Unit> unitsOf(List<DiscoverySelector> selectors) {
        List<Unit> units = new ArrayList<>();
        rootsOf(request(selectors)).forEach((engine, root) -> {
            for (TestDescriptor top : new ArrayList<>(root.getChildren())) {
                if (isReplayed(engine) && JupiterNode.canReplay(top)) {
                    JupiterNode.takeApart(top, this, replayRequest.getConfigurationParameters(), units);
                } else {
                    units.add(selection(engine, top));
                }
                root.removeChild(top);
            }
            if (isReplayed(engine)) {
                replay.useRoot(root);
            }
        });
        return units;
    }

    @Override
    public void run(List<Unit> units, Run run) {
        for (int next = 0; next < units.size() && !run.isStopped(); ) {
            int first = next;
            while (next < units.size() && isReplayed(units.get(next))) {
                next++;
            }
            if (next > first) {
                runInJupiter(units.subList(first, next), run);
            } else {
                Unit unit = units.get(next++);
                run.begin(unit);
                launcher.execute(request((Selection) unit.handle).build(), new PlatformListener(run, new HashMap<>()));
                run.close();
            }
        }
    }

    /** In one launch, as under the build: what an extension keeps for all classes is closed when that ends. */
    private void runInJupiter(List<Unit> units, Run run) {
        Map<String, List<Unit>> scopes = new HashMap<>();
        List<JupiterNode> attached = new ArrayList<>();
        try {
            for (Unit unit : units) {
                if (unit.handle instanceof JupiterNode) {
                    ((JupiterNode) unit.handle).attach(replay.root(), unit, attached, scopes);
                    continue;
                }
                TestDescriptor root = rootsOf(request((Selection) unit.handle)).get(Replay.JUPITER_ID);
                root.findByUniqueId(UniqueId.parse(unit.key)).ifPresent(replay.root()::addChild);
                scopes.put(unit.key, Collections.singletonList(unit));
            }
            replay.arm(run);
            launcher.execute(replayRequest, new PlatformListener(run, scopes));
        } finally {
            replay.arm(null);
            attached.forEach(JupiterNode::detach);
            new ArrayList<>(replay.root().getChildren()).forEach(replay.root()::removeChild);
        }
    }

    private boolean isReplayed(String engine) {
        return replay != null && engine.equals(Replay.JUPITER_ID);
    }

    private boolean isReplayed(Unit unit) {
        return !(unit.handle instanceof Selection) || isReplayed(((Selection) unit.handle).engine);
    }

    /** By engine. A test plan hides its descriptors, but a filter is shown them. */
    private Map<String, TestDescriptor> rootsOf(LauncherDiscoveryRequestBuilder request) {
        Map<String, TestDescriptor> roots = new LinkedHashMap<>();
        PostDiscoveryFilter rootFinder = descriptor -> {
            TestDescriptor root = descriptor;
            while (root.getParent().isPresent()) {
                root = root.getParent().get();
            }
            roots.put(root.getUniqueId().getEngineId().orElse(""), root);
            return FilterResult.included("");
        };
        launcher.discover(request.filters(rootFinder).build());
        return roots;
    }

    /** "Class#method", or "Class", or null where the engine names neither. */
    static String nameOf(TestSource source) {
        if (source instanceof MethodSource) {
            return ((MethodSource) source).getClassName() + '#' + ((MethodSource) source).getMethodName();
        }
        return source instanceof ClassSource ? ((ClassSource) source).getClassName() : null;
    }

    private Unit selection(String engine, TestDescriptor top) {
        TestSource source = top.getSource().orElse(null);
        String className = source instanceof ClassSource ? nameOf(source) : "";
        Selection selection = new Selection();
        selection.engine = engine;
        selection.selector = className.isEmpty()
                ? DiscoverySelectors.selectUniqueId(top.getUniqueId())
                : DiscoverySelectors.selectClass(className);
        String name = className.isEmpty() ? top.getDisplayName() : className;
        return new Unit(this, top.getUniqueId().toString(), name, className, selection);
    }

    private LauncherDiscoveryRequestBuilder request(Selection selection) {
        return request(Collections.singletonList(selection.selector))
                .filters(EngineFilter.includeEngines(selection.engine));
    }

    private LauncherDiscoveryRequestBuilder request(List<DiscoverySelector> selectors) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameters(settings.configuration);
        if (!settings.includeTags.isEmpty()) {
            request.filters(TagFilter.includeTags(settings.includeTags));
        }
        if (!settings.excludeTags.isEmpty()) {
            request.filters(TagFilter.excludeTags(settings.excludeTags));
        }
        if (!settings.includeEngines.isEmpty()) {
            request.filters(EngineFilter.includeEngines(settings.includeEngines));
        }
        if (!settings.excludeEngines.isEmpty()) {
            request.filters(EngineFilter.excludeEngines(settings.excludeEngines));
        }
        if (settings.filtersMethods()) {
            PostDiscoveryFilter methods = descriptor -> {
                TestSource source = descriptor.getSource().orElse(null);
                MethodSource method = source instanceof MethodSource ? (MethodSource) source : null;
                return FilterResult.includedIf(
                        method == null || settings.runsMethod(method.getClassName(), method.getMethodName()));
            };
            request.filters(methods);
        }
        return request;
    }
}
