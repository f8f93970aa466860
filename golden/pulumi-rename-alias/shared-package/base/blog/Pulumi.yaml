name: blog
runtime: python
