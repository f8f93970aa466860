import { Cache, Site, Store, Worker } from "./parts";

new Site("web", { domain: "shop.example.com" });

new Store("main");
new Store("backup");

new Worker("mail");
new Worker("report");

new Cache("cache");
