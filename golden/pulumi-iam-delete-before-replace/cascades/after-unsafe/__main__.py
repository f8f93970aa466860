import pulumi
import pulumi_gcp as gcp

grant = gcp.kms.CryptoKeyIAMMember(
    "sql-uses-key",
    crypto_key_id="projects/acme/locations/us/keyRings/r/cryptoKeys/k",
    role="roles/cloudkms.cryptoKeyEncrypterDecrypter",
    member="serviceAccount:sql@example.iam.gserviceaccount.com",
    opts=pulumi.ResourceOptions(delete_before_replace=True),
)

# Reading the key from the grant makes the disk wait for it.
gcp.compute.Disk(
    "data",
    zone="us-central1-a",
    disk_encryption_key={"kms_key_self_link": grant.crypto_key_id},
)
