mod following;
mod problems;
mod routes;
mod scenarios;
mod sight;
mod support;
