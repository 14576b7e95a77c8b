/** What the policy of the workbench and of every report starts from: it can load nothing and send nothing. */
export const closedPolicy = "default-src 'none'; form-action 'none'; base-uri 'none'";
