"""Imports the provider only when it is needed."""


def grant():
    from pulumi_gcp import kms

    kms.CryptoKeyIAMMember(
        "key",
        crypto_key_id="key",
        role="roles/cloudkms.viewer",
        member="allUsers",
    )


grant()
