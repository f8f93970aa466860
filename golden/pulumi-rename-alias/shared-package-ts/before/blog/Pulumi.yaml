name: blog
runtime: nodejs
