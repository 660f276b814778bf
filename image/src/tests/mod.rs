mod building;
#[path = "../../../codegen/tests/run/classes.rs"]
mod classes;
mod colouring;
