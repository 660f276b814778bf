package other;

public class NowHidden {}
