/**
 * Calls back for uncaught errors and unhandled rejections, which fail an ordinary run.
 * A test that listens for them itself has taken them on, and then they do not.
 */
export function watchStrayErrors(onError: (error: unknown) => void): void {
  const emitter: NodeJS.EventEmitter = process;
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    emitter.removeAllListeners(event);
    emitter.on(event, (error: unknown) => {
      if (emitter.listenerCount(event) === 1) onError(error);
    });
  }
}
