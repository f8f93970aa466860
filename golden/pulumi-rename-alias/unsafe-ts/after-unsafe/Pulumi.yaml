name: shop
runtime: nodejs
main: src/index.ts
