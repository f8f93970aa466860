import { Memo, Site, Store, Worker } from "./parts";

new Site("storefront", { domain: "shop.example.com" }, { aliases: [{ name: "web" }] });

new Store("main");
new Store("backup");

new Worker("mail");
new Worker("report");

new Memo("memo", { aliases: [{ name: "cache", type: "shop:index:Cache" }] });
