import * as gcp from '@pulumi/gcp'

const { cryptoKeyId: kmsKeySelfLink } = new gcp.kms.CryptoKeyIAMMember('sql-uses-key', {
  cryptoKeyId: 'projects/acme/locations/us/keyRings/r/cryptoKeys/k',
  role: 'roles/cloudkms.cryptoKeyEncrypterDecrypter',
  member: 'serviceAccount:sql@example.iam.gserviceaccount.com'
}, { deleteBeforeReplace: true })

// Reading the key from the grant makes the disk wait for it.
new gcp.compute.Disk('data', {
  zone: 'us-central1-a',
  diskEncryptionKey: { kmsKeySelfLink }
})
