import type { CustomResourceOptions } from "@pulumi/pulumi";

export const PROTECTED: CustomResourceOptions = { protect: true };
export const KEEP_ORDER = { deleteBeforeReplace: false } satisfies CustomResourceOptions;
