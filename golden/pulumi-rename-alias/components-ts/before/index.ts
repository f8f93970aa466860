import { Memo, Site, Store, Worker } from "./parts";

new Site("storefront", { domain: "shop.example.com" });

new Store("main");
new Store("backup");

new Worker("mail");
new Worker("report");

new Memo("memo");
