package cases;

import java.util.concurrent.locks.*;

class Locks {
    static final Object LOCK = new Object();
    static final Object[] STRIPES = {new Object()};
    static final String TEXT = new String("lock");
    static final Lock EXPLICIT = new ReentrantLock();
    static final ReadWriteLock READ_WRITE = new ReentrantReadWriteLock();
    static final Service SERVICE = new Service();
    final Object own = new Object(), borrowed = LOCK;
    final Lock ownLock = new ReentrantLock();

    static class Service {
        synchronized void serve() {} // finds static-lock #serve in $Service
        synchronized void local() {}
    }

    static synchronized void declared() {} // finds static-lock #declared
    static synchronized void unreachable() {}
    static void onClass() { synchronized (Locks.class) {} } // finds static-lock #onClass
    void onOwnClass() { synchronized (getClass()) {} } // finds static-lock #onOwnClass
    static void onStatic() { synchronized (LOCK) {} } // finds static-lock #onStatic
    static void onText() { synchronized (TEXT) {} } // finds static-lock #onText
    static void onStripe() { synchronized (STRIPES[0]) {} } // finds static-lock #onStripe
    static void onArgument(Object lock) { synchronized (lock) {} } // finds static-lock #onArgument
    void onField() { synchronized (borrowed) {} } // finds static-lock #onField
    static Runnable inLambda() { return () -> { synchronized (LOCK) {} }; } // finds static-lock #inLambda
    static void explicit() { EXPLICIT.lock(); EXPLICIT.unlock(); } // finds static-lock #explicit
    static void reading() { READ_WRITE.readLock().lock(); } // finds static-lock #reading
    synchronized void onThis() { synchronized (own) { ownLock.lock(); } }
    static void onFresh(Object lock) { synchronized (lock) {} }

    static void run(String[] args) {
        declared(); onClass(); onStatic(); onText(); onStripe(); onArgument(LOCK); inLambda().run(); explicit(); reading();
        onFresh(new Object());
        Locks locks = new Locks();
        locks.onOwnClass(); locks.onField(); locks.onThis();
        SERVICE.serve();
        new Service().local();
    }
}
