import { serveSite } from "./site.js";

await serveSite({ port: Number(process.argv[2]) });
