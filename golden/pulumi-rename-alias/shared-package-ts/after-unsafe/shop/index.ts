import { Site } from '@acme/infra';

new Site('storefront', { domain: 'shop.example.com' }, {
    aliases: [{ name: 'web' }, { name: 'events-web' }],
});
