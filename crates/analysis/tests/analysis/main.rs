mod following;
mod problems;
mod routes;
mod sight;
mod support;
