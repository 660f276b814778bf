mod building;
mod colouring;
