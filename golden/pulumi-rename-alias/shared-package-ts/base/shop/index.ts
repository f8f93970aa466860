import { Site } from '@acme/infra';

new Site('web', { domain: 'shop.example.com' });
