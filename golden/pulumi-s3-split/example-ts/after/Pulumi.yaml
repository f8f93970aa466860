name: acme
runtime: nodejs
