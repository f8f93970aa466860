name: p
runtime: nodejs
