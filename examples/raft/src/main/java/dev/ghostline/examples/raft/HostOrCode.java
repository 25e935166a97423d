package dev.ghostline.examples.raft;

import dev.ghostline.sessions.http.InternetProvider;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Takes one argument, or the three that a code becomes when it is typed with spaces. */
final class HostOrCode implements IParameterConsumer {
  @Override
  @SuppressWarnings("JdkObsolete") // Picocli's choice.
  public void consumeParameters(Stack<String> rest, ArgSpec argument, CommandSpec command) {
    String first = rest.pop();
    int left = rest.size();
    boolean isSplit =
        left >= 2 && InternetProvider.isCode(first + rest.get(left - 1) + rest.get(left - 2));
    argument.setValue(isSplit ? first + rest.pop() + rest.pop() : first);
  }
}
