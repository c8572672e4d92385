package org.mutastic.gradle;

import java.util.ArrayList;
import java.util.List;
import org.gradle.api.Action;
import org.gradle.api.Describable;
import org.gradle.api.Task;
import org.gradle.api.internal.tasks.InputChangesAwareTaskAction;
import org.gradle.api.tasks.StopActionException;
import org.gradle.api.tasks.StopExecutionException;
import org.gradle.api.tasks.testing.Test;
import org.gradle.internal.snapshot.impl.ImplementationSnapshot;

/** Many builds finish setting up a Test task in `doFirst`, so those actions run before its settings are read. */
final class FirstActions {
    private FirstActions() {}

    static void runBefore(Task reader, Test test) {
        List<Action<? super Task>> actions = new ArrayList<>();
        for (Action<? super Task> action : test.getActions()) {
            if (((Describable) action).getDisplayName().equals("Execute executeTests")) {
                break;
            }
            if (!isGradlesOwn(action)) {
                actions.add(action);
            }
        }
        if (actions.isEmpty() || !test.getEnabled()) {
            return;
        }
        reader.notCompatibleWithConfigurationCache("it runs the doFirst actions of " + test.getPath());
        reader.doFirst(new Action<Task>() {
            @Override
            public void execute(Task unused) {
                if (!test.getState().getDidWork()) {
                    actions.forEach(action -> run(action, test));
                }
            }
        });
    }

    private static void run(Action<? super Task> action, Test test) {
        try {
            action.execute(test);
        } catch (StopActionException stopped) {
            // It ends only this action.
        } catch (StopExecutionException stopped) {
            test.setEnabled(false);
        }
    }

    /** JaCoCo's deletes the coverage data, and those of build scans and retries prepare a run that never comes. */
    private static boolean isGradlesOwn(Action<? super Task> action) {
        ImplementationSnapshot code = ((InputChangesAwareTaskAction) action).getActionImplementation(loader -> null);
        return code.getClassIdentifier().matches("(org\\.gradle\\.(testing|testretry|plugin)|com\\.gradle)\\..*");
    }
}
