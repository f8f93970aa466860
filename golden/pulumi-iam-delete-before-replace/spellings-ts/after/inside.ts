/** Imports the provider only when it is needed. */
export async function grant() {
    const { kms } = await import("@pulumi/gcp");

    new kms.CryptoKeyIAMMember("key", {
        cryptoKeyId: "key",
        role: "roles/cloudkms.viewer",
        member: "allUsers",
    }, { deleteBeforeReplace: true });
}

grant();
