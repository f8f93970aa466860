"""Imports the provider only when it is needed."""

import pulumi


def grant():
    from pulumi_gcp import kms

    kms.CryptoKeyIAMMember(
        "key",
        crypto_key_id="key",
        role="roles/cloudkms.viewer",
        member="allUsers",
        opts=pulumi.ResourceOptions(delete_before_replace=True),
    )


grant()
