package oracle;

import org.springframework.context.LifecycleProcessor;

/** Starts none of a context's beans. */
final class Idle implements LifecycleProcessor {
  @Override
  public void onRefresh() {}

  @Override
  public void onClose() {}

  @Override
  public void start() {}

  @Override
  public void stop() {}

  @Override
  public boolean isRunning() {
    return false;
  }
}
