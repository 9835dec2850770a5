import "reflect-metadata";
import { KeyObject, randomBytes, type webcrypto } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 24 * 60 * 60 * 1000;
const AUTHORITY = "CN=Proctor registry proxy";

/** A server's certificate and key for these hosts, from an authority whose own key is then forgotten. All are in PEM. */
export async function issueCertificate(
  hosts: readonly string[],
): Promise<{ authority: string; cert: string; key: string }> {
  const newKeys = () => crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const [own, servers] = [await newKeys(), await newKeys()];
  const issue = async (
    subject: string,
    publicKey: webcrypto.CryptoKey,
    extensions: x509.Extension[],
  ) =>
    x509.X509CertificateGenerator.create({
      serialNumber: `01${randomBytes(15).toString("hex")}`,
      subject,
      issuer: AUTHORITY,
      notBefore: new Date(Date.now() - DAY_MS),
      notAfter: new Date(Date.now() + DAY_MS),
      signingAlgorithm: ALGORITHM,
      signingKey: own.privateKey,
      publicKey,
      // Python 3.13 refuses a certificate without these.
      extensions: [
        ...extensions,
        await x509.SubjectKeyIdentifierExtension.create(publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
  const names = hosts
    .map((host) => host.replace(/^\[|\]$/g, ""))
    .map((value) => ({ type: isIP(value) ? ("ip" as const) : ("dns" as const), value }));
  const authority = await issue(AUTHORITY, own.publicKey, [
    new x509.BasicConstraintsExtension(true, 0, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
  ]);
  const server = await issue("CN=Private registries", servers.publicKey, [
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    ...(names.length > 0 ? [new x509.SubjectAlternativeNameExtension(names)] : []),
  ]);
  return {
    authority: authority.toString("pem"),
    cert: server.toString("pem"),
    key: KeyObject.from(servers.privateKey).export({ type: "pkcs8", format: "pem" }).toString(),
  };
}
