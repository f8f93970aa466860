name: shop
runtime: nodejs
