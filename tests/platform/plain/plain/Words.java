package plain;

public class Words implements Runnable {
    @Override
    public void run() {
        System.out.println("provided by " + getClass().getModule());
    }
}
