package jdk.internal.ref;

import jdk.internal.misc.InnocuousThread;

/** Starts the common cleaner's thread. */
final class CommonCleanerStart implements Runnable {
    private final CleanerImpl cleaner;

    CommonCleanerStart(CleanerImpl cleaner) {
        this.cleaner = cleaner;
    }

    @Override
    public void run() {
        // The thread ends when nothing is registered, and this entry is there for ever.
        new CleanerImpl.CleanerCleanable(CleanerFactory.cleaner());
        Thread thread = InnocuousThread.newSystemThread("Common-Cleaner", cleaner, Thread.MAX_PRIORITY - 2);
        thread.setDaemon(true);
        thread.start();
    }
}
