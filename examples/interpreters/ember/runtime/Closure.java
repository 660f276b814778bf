package ember.runtime;

/** A function as a value: its code, and the variables that it has captured. */
public record Closure(Routine routine, Cell[] cells) {}
