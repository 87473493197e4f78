mod diagrams;
mod examples;
mod maps;
mod movers;
mod sensors;
mod support;
mod walking;
mod wires;
