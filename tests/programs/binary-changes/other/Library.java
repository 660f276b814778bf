package other;

public class Library {
    public void nowProtected() {}
    public void nowPackagePrivate() {}
}
