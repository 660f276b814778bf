package other;

public class Library {
    protected void nowProtected() {}
    void nowPackagePrivate() {}
}

class NowHidden {}
