package unused;

public class Unused {}
