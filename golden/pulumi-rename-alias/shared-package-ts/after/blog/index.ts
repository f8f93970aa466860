import { Site } from '@acme/infra/site';

new Site('blog', { domain: 'blog.example.com' });
