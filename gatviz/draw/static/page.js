/* Built by npm run build from gatviz/draw/web. Includes Preact (MIT) and htm (Apache-2.0); see LICENSES.txt beside it. */
"use strict";var page=(()=>{var bn=Object.defineProperty;var Ga=Object.getOwnPropertyDescriptor;var Va=Object.getOwnPropertyNames;var qa=Object.prototype.hasOwnProperty;var ja=(n,t)=>{for(var e in t)bn(n,e,{get:t[e],enumerable:!0})},Xa=(n,t,e,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of Va(t))!qa.call(n,o)&&o!==e&&bn(n,o,{get:()=>t[o],enumerable:!(s=Ga(t,o))||s.enumerable});return n};var Ya=n=>Xa(bn({},"__esModule",{value:!0}),n);var Cd={};ja(Cd,{Stage:()=>qt,Subject:()=>$e,VIEWS:()=>Le,Vocabulary:()=>be,startApp:()=>Wa,startStatic:()=>Ka});function O(n,t,e={}){return t.appendChild(Object.assign(document.createElement(n),e))}function at(n,t,e){let s=new ResizeObserver(e);s.observe(n),t.addEventListener("abort",()=>s.disconnect())}function Mt(){return matchMedia("(prefers-reduced-motion: reduce)").matches}function N(n){let t=Object.entries(n).flatMap(([e,s])=>[s].flat().map(o=>[e,`${o}`]));return String(new URLSearchParams(t))}function ce(n,t){let e=new URLSearchParams(String(n));for(let s of t)e.delete(s);return e}var ns=class{query=new URLSearchParams;preview;value(t){return this.preview?.name===t?this.preview.value:this.query.getAll(t).at(-1)}position(t,e,s){if(this.preview?.name===t)return this.preview.position;let o=e.indexOf(this.value(t)??s);return o<0?e.indexOf(s):o}nodes(t){return this.query.
has("node")?this.query.getAll("node"):t}after(t){let e=new URLSearchParams(t),s=new URLSearchParams([...e].filter(([,o])=>o));return new URLSearchParams(`${s}&${ce(this.query,e.keys())}`)}differences(t){let e=new URLSearchParams(t);return[...e.keys()].filter(s=>String(e.getAll(s).filter(Boolean))!==String(this.query.getAll(s)))}holds(t){return!this.differences(t).length}};var X,Co,Ja,Gt,xn,cs,Io,rs,Po,On,kn,Ro,Pe=Symbol.for("pv"),ls={},hs=[],Qa=/^m(i|n|o|s|text|space)$/,Do=Array.isArray,Mn=hs.slice,te=Object.assign;function Zt(n){n&&n.parentNode&&n.remove()}function Fo(n,t,e){var s,o,r,i={},a=arguments.length;for(r in t)r=="key"?s=t[r]:r=="ref"&&typeof n!="function"?o=t[r]:i[r]=t[r];return a>2&&(i.children=a>3?Mn.call(arguments,2):e),Ie(n,i,s,o,null)}function Ie(n,t,e,s,o){var r={type:n,props:t,key:e,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Pe,__v:o||++Co,__i:-1,__u:0};return!o&&X.vnode&&X.vnode(r),r}function Ho(){return{current:null}}function ds(n){return n.children}function is(n,t){this.props=n,this.context=t,this.__g=0}function ee(n,t){if(t!=null){for(var e;t<n.__k.length;t++)if((e=n.__k[t])&&e.__e)return e.__e;if(typeof n.type!="function"||n.props.__P)return null}return n.__&&ee(n.__,n.__i+1)}function Sn(n){(8&n.__g||(n.
__g|=8,Gt.push(n),cs++))&&xn==X.debounceRendering||((xn=X.debounceRendering)||queueMicrotask)(Wo)}function Wo(){try{for(var n,t,e,s,o,r,i,a=1;Gt.length;)if(X.__k&&X.__k(),Gt.length>a&&Gt.sort(Io),n=Gt.shift(),a=Gt.length,n&&8&n.__g&&(o=n.__P)&&(s=(t=n.__v).__e,r=[],i=[],(e=te({constructor:Pe},t)).__v=t.__v+1,X.vnode&&X.vnode(e),An(o,e,t,n.__n,o.namespaceURI,32&t.__u?[s]:null,r,s||ee(t),32&t.__u,i),e.__v=t.__v,e.__.__k[e.__i]=e,zo(r,e,i),t.__=t.__e=null,e.__e!=s))for(;(e=e.__)&&e.__c&&!e.props.__P;)
e.__e=null,e.__k.some(function(c){return c&&(e.__e=c.__e)})}finally{(cs=Gt.length)&&(xn||queueMicrotask)(Wo)}}function Bo(n,t,e,s,o,r,i,a,c,h,l){var d,f,p,m,g,$,_,w=s.__k||hs;for(Do(t)||(t=[t]),c=Za(e,t,w,c,$=t.length),d=0;d<$;d++)(p=e.__k[d])!=null&&(f=~p.__i&&w[p.__i]||ls,p.__i=d,_=An(n,p,f,o,r,i,a,c,h,l),m=p.__e,(f.ref!=p.ref||8&f.__u)&&(f.ref&&Tn(f.ref,null,p,f),p.ref&&l.push(p.ref,p.__c||m,p)),g=g||m,!(4&p.__u)||p.__v&&c&&c==f.__e&&typeof p.type=="function"?typeof p.type=="function"&&_!==void 0?
c=_:m&&(c=m.nextSibling):c=Uo(p,c,n,!f.__v),f.__&&(f.__=f.__e=null),p.__u&=-21);return e.__e=g,c}function Za(n,t,e,s,o){var r,i,a,c,h,l,d,f,p,m=e.length,g=m,$=0,_=0,w=n.__k=Array(o);for(r=0;r<o;r++)(i=t[r])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=w[r]=Ie(null,i):Do(i)?i=w[r]=Ie(ds,{children:i}):i.constructor===Pe&&i.__b?i=w[r]=Ie(i.type,i.props,i.key,i.ref,i.__v):w[r]=i,c=r+$,i.__=n,i.__b=n.__b+1,a=null,~(h=i.__i=tc(i,e,c,g))&&(g--,(a=e[h])&&
(a.__u|=2)),a&&a.__v?(i.__u|=16,h==c-1?$--:h==c+1?$++:h!=c&&(h>c?$--:$++,_=1)):(~h||(o>m?$--:o<m&&$++),typeof i.type!="function"&&(i.__u|=4))):w[r]=null;if(_){for(l=[],d=[],r=0;r<o;r++)if((i=w[r])&&16&i.__u){for($=0,f=l.length;$<f;)l[p=$+f>>1]<i.__i?$=p+1:f=p;l[$]=i.__i,d[r]=$+1}for($=l.length;r--;)d[r]&&(d[r]==$?$--:w[r].__u|=4)}if(g)for(r=0;r<m;r++)!(a=e[r])||2&a.__u||(a.__e==s&&(s=ee(a)),En(a,a));return s}function Uo(n,t,e,s){var o,r,i,a,c;if(typeof n.type=="function"){if(n.props.__P)return t;
if(o=n.__k)for(r=0;r<o.length;r++)(i=o[r])&&(i.__=n,t=Uo(i,t,e,!1));return t}for(t&&!t.parentNode&&(t=ee(n))&&!t.parentNode&&(t=null),a=n.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(a!=c&&(!s&&e.moveBefore&&a.parentNode?e.moveBefore(a,t):e.insertBefore(a,t||null)),t=a;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function tc(n,t,e,s){var o,r=n.key,i=n.type,a=t[e],c=a&&!(2&a.__u);if(a===null&&r==null||c&&r==a.key&&i==a.type)return e;if(s>(c?1:0)){for(o=e-1;o>=0;o--)if((a=t[o])&&!(2&a.__u)&&r==a.key&&i==a.type)return o;for(o=e+1;o<t.length;o++)if((a=t[o])&&!(2&a.__u)&&r==a.key&&i==a.type)return o}return-1}function No(n,t,e){e==null&&(e=""),t[0]=="-"?n.setProperty(t,e):n[t]=e}function os(n,t,e,s,o){var r,i;if(t=="style")if(typeof e=="string")n.style.cssText=e;else{if(typeof s=="string"&&(n.style.cssText=s=""),
s)for(t in s)e&&t in e||No(n.style,t);if(e)for(t in e)s&&e[t]===s[t]||No(n.style,t,e[t])}else if(t[0]=="o"&&t[1]=="n")typeof e!="function"&&(e=null),(n.__e||(n.__e={}))[t]=e,e&&typeof s=="function"||(i=kn[t]||(kn[t]=ec(t)),(n.__a||(n.__a={}))[t]=On,r=t!=(t=t.replace(Po,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),e?n.addEventListener(t,i,r):n.removeEventListener(t,i,r));else{if(o=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="heigh\
t"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in n)try{return void(n[t]=e??"")}catch{}if(typeof e=="function")return;e==null||e===!1&&t[4]!="-"?n.removeAttribute(t):n.setAttribute(t,t=="popover"&&e==1?"":e)}}function ec(n){return function(t){var e=this.__e;if(e){if(e=e[n],t[rs]==null)t[rs]=On++;else if(t[rs]<this.__a[n])return;return e(X.event?X.event(t):t)}}}function An(n,t,e,s,o,r,i,a,c,h){var l,d,f,p,m,g,$,_,w,y,v,S,L,
T,P,B,x,b,k=t.type;if(t.constructor!==Pe)return null;128&e.__u&&(c=32&e.__u,l=e.__c.__z)&&(t.__u|=c,d=r=[],l.nodeType==8?a=as(l,r):r.push(l),a=r[0]||a),(l=X.__b)&&l(t);t:if(typeof k=="function"){f=i.length;try{if(_=t.props,w=(l=k.prototype)&&l.render,y=(l=k.contextType)&&s[l.__c],v=l?y?y.props.value:l.__:s,(p=e.__c)?(t.__c=p,2&p.__g&&(p.__g|=1)):(w?t.__c=p=new k(_,v):(t.__c=p=new is(_,v),p.constructor=k,p.render=nc),y&&y.sub(p),p.state||(p.state={}),p.__n=s,p.__g|=8,p.__h=[],p.__k=[]),w&&(p.__s||
(p.__s=p.state),k.getDerivedStateFromProps&&(p.__s==p.state&&(p.__s=te({},p.__s)),te(p.__s,k.getDerivedStateFromProps(_,p.__s)))),m=p.props,g=p.state,p.__v=t,e.__c){if(_!==m&&w&&!k.getDerivedStateFromProps&&p.componentWillReceiveProps&&p.componentWillReceiveProps(_,v),t.__v==e.__v&&!(8&p.__g)||!(4&p.__g)&&p.shouldComponentUpdate&&p.shouldComponentUpdate(_,p.__s,v)===!1){t.__v!=e.__v&&(p.props=_,p.state=p.__s,p.__g&=-9),t.__e=e.__e,t.__k=e.__k,t.__k.some(function(M){M&&(M.__=t)}),hs.push.apply(p.
__h,p.__k),p.__k=[],p.__h.length&&i.push(p),a=ee(e);break t}p.componentWillUpdate&&p.componentWillUpdate(_,p.__s,v),w&&p.componentDidUpdate&&p.__h.push(function(){p.componentDidUpdate(m,g,$)})}else w&&!k.getDerivedStateFromProps&&p.componentWillMount&&p.componentWillMount(),w&&p.componentDidMount&&p.__h.push(p.componentDidMount);p.context=v,p.props=_,p.__P=n,p.__g&=-5,S=X.__r,L=w?1:25;do p.__g&=-9,S&&S(t),l=p.render(p.props,p.state=p.__s,p.context);while(8&p.__g&&--L);w&&(hs.push.apply(p.__h,p.__k),
p.__k=[]),p.state=p.__s,p.getChildContext&&(s=te({},s,p.getChildContext())),w&&e.__c&&p.getSnapshotBeforeUpdate&&($=p.getSnapshotBeforeUpdate(m,g)),T=l&&l.type===ds&&l.key==null?l.props.children:l,_.__P&&(l=a,o=(n=_.__P).namespaceURI,c=r=null,e.props&&e.props.__P!=n&&(e.__k.some(function(M){M&&En(M,M)}),e.__k=null),a=e.__k&&ee(e,0)),a=Bo(n,T,t,e,s,o,r,i,a,c,h),_.__P&&(t.__e=null,a=l),t.__u&=-161,d&&d.some(Zt),p.__h.length&&i.push(p),1&p.__g&&(p.__g&=-4)}catch(M){if(i.length=f,t.__v=null,c||r)if(M&&
M.then){if(t.__u|=128|c,r){for(~(x=r.indexOf(a||void 0))||(x=r.length);(b=r[x-1])&&b.nodeType==8;)x--;for(;x<r.length;x++)if(b=r[x])if(r[x]=null,P){if(b==B)break}else{if(b.nodeType!=8)break;b.data.startsWith("$s")&&(B=as(P=b))}}if(!P){for(;a&&a.nodeType==8&&a.nextSibling;)a=a.nextSibling;P=a}(l=as(P=t.__c.__z||(t.__c.__z=P)))?(t.__e=P,a=l):t.__e=a,a=a&&a.nextSibling}else r&&r.some(Zt);else t.__e=e.__e;t.__k||(t.__k=e.__k||[]),t.__k.some(function(F){F&&(F.__=t)}),M&&M.then||Ko(t),(l=e.__c)&&l.__v!=
t&&((t.__c=l).__v=t),X.__e(M,t,e)}}else a=t.__e=sc(e.__e,t,e,s,o,r,i,c,h,n);return(l=X.diffed)&&l(t),a}function as(n,t){if(n&&n.nodeType==8&&n.data.startsWith("$s"))for(var e=1;n=n.nextSibling;){if(n.nodeType==8){if(n.data.startsWith("$s"))e++;else if(n.data.startsWith("/$s")&&!--e)return n}t&&t.push(n)}}function Ko(n){n&&(n.__c&&(n.__c.__g|=4),n.__k&&n.__k.some(Ko))}function zo(n,t,e){for(var s=0;s<e.length;)Tn(e[s++],e[s++],e[s++]);X.__c&&X.__c(t,n),n.some(function(o){try{n=o.__h,o.__h=[],n.some(
function(r){r.call(o)})}catch(r){X.__e(r,o.__v)}})}function sc(n,t,e,s,o,r,i,a,c,h){var l,d,f,p,m,g,$,_,w=e.props||ls,y=t.props,v=t.type;if(v=="svg"?o="http://www.w3.org/2000/svg":v=="math"?o="http://www.w3.org/1998/Math/MathML":o||(o="http://www.w3.org/1999/xhtml"),r){for(l=0;l<r.length;l++)if((m=r[l])&&(v?m.localName==v:m.nodeType==3)){n=m,r[l]=null;break}}if(!n){if(_=h.ownerDocument||document,!v)return _.createTextNode(y);n=_.createElementNS(o,v,y.is?y:h),a&&(X.__m&&X.__m(t,r),a=!1),r=null}if(v){
if(h=v=="template"&&n.content||n,r=v=="textarea"&&y.defaultValue!=null?null:r&&Mn.call(h.childNodes),!a&&r)for(w={},l=0;l<n.attributes.length;l++)w[(m=n.attributes[l]).name]=m.value;for(l in w)m=w[l],l=="dangerouslySetInnerHTML"?f=m:l=="children"||l in y||l=="value"&&"defaultValue"in y||l=="checked"&&"defaultChecked"in y||os(n,l,null,m,o);for(l in y)m=y[l],l=="children"?p=m:l=="dangerouslySetInnerHTML"?d=m:l=="value"?g=m:l=="checked"?$=m:a&&typeof m!="function"||w[l]===m||os(n,l,m,w[l],o);d?(a||
f&&(d.__html==f.__html||d.__html==n.innerHTML)||(n.innerHTML=d.__html),t.__k=[]):(f&&(n.textContent=""),(v=="foreignObject"||o=="http://www.w3.org/1998/Math/MathML"&&Qa.test(v))&&(o="http://www.w3.org/1999/xhtml"),Bo(h,p,t,e,s,o,r,i,r?r[0]:e.__k&&ee(e,0),a,c),r&&r.some(Zt)),a&&v!="textarea"||(l="value",v=="progress"&&g==null?n.removeAttribute(l):g==null||g===n[l]&&(v!="progress"||g)||os(n,l,g,w[l],o),l="checked",$!=null&&$!=n[l]&&os(n,l,$,w[l],o))}else w===y||a&&n.data==y||(n.data=y);return n}function Tn(n,t,e,s){
try{typeof n=="function"?t?t.__x=n(t)||1:s&&(s=s.__c||s.__e)&&(t=s.__x)&&(s.__x=null,typeof t=="function"?t():n(null)):n.current=t}catch(o){X.__e(o,e)}}function En(n,t,e){var s,o,r,i;if(X.unmount&&X.unmount(n),!(s=n.ref)||s.current&&s.current!=n.__e||Tn(s,null,t,n),s=n.__c){if(s.componentWillUnmount)try{s.componentWillUnmount()}catch(a){X.__e(a,t)}s.__P=s.__n=null}if(s=n.__k)for(i=0;i<s.length;i++)s[i]&&En(s[i],t,typeof n.type!="function"||e&&!n.props.__P);e||((s=n.__c)&&(s=s.__z)&&(o=as(s,r=[]))&&
(s==n.__e&&r.some(Zt),Zt(o),Zt(s)),Zt(n.__e)),n.__e=n.__c=n.__=null}function nc(n,t,e){return this.constructor(n,e)}function Go(n,t){var e,s,o,r;X.__&&X.__(n,t),t.nodeType==9&&(t=t.documentElement),s=(e=n&&32&n.__u)?null:t.__k,t.__k=Ie(ds,{children:[n]}),o=[],r=[],An(t,t.__k,s||ls,ls,t.namespaceURI,s?null:t.firstChild?Mn.call(t.childNodes):null,o,s?s.__e:t.firstChild,e,r),zo(o,t.__k,r),t.__k.props.children=null}function ps(n){function t(e){var s,o;return this.getChildContext||(s=new Set,(o={})[t.__c]=this,this.getChildContext=function(){return o},this.shouldComponentUpdate=function(r){this.props.value!=r.value&&s.forEach(function(i){i.__g|=4,Sn(i)})},this.sub=function(r){s.add(r);var i=r.componentWillUnmount;r.componentWillUnmount=function(){s.delete(r),i&&i.call(r)}}),e.children}return t.__c="__cC"+Ro++,t.__=n,t.Provider=(t.Consumer=function(e,s){return e.children(s)}).contextType=t,t}X={__e:function(n,t,e,s){for(var o,r,i;t=t.__;)if((o=t.__c)&&(t=o.__v)&&!(1&o.__g)){o.__g|=4;try{if((i=(r=o.constructor)&&r.getDerivedStateFromError)&&o.setState(r.getDerivedStateFromError(n)),o.componentDidCatch&&(o.componentDidCatch(n,s||{}),i=1),i&&8&o.__g)return void(o.__g|=2)}catch(a){n=a}}throw cs=0,n}},Co=0,Ja=function(n){return n!=null&&n.constructor===Pe},is.prototype.setState=function(n,t){var e=this.__s;e&&e!=this.state||(e=this.__s=te({},this.state)),typeof n=="function"&&(n=n(te({},
e),this.props)),n&&(te(e,n),this.__v&&(t&&this.__k.push(t),Sn(this)))},is.prototype.forceUpdate=function(n){this.__v&&(this.__g|=4,n&&this.__h.push(n),Sn(this))},is.prototype.render=ds,Gt=[],cs=0,Io=function(n,t){return n.__v.__b-t.__v.__b},rs=Symbol(),Po=/(PointerCapture)$|Capture$/i,On=0,kn={},Ro=0;var fs=class{constructor(t,e){this.svg=document.createElementNS("http://www.w3.org/2000/svg","svg"),this.set(this.svg,{width:t,height:e,viewBox:`0 0 ${t} ${e}`}),this.ruler=document.createElement("canvas").getContext("2d"),Object.assign(this,{globalAlpha:1,lineWidth:1,dash:[],path:""})}set(t,e){for(let[s,o]of Object.entries(e))t.setAttribute(s,o);return t}add(t,e){let s=this.svg.appendChild(document.createElementNS(this.svg.namespaceURI,t));return this.set(s,this.globalAlpha<1?{...e,opacity:this.
globalAlpha.toFixed(2)}:e)}beginPath(){this.path=""}moveTo(t,e){this.path+=`M${t.toFixed(1)} ${e.toFixed(1)}`}lineTo(t,e){this.path+=`${this.path?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`}setLineDash(t){this.dash=t}fill(){this.add("path",{d:this.path,fill:this.fillStyle})}fillRect(t,e,s,o){this.add("rect",{x:t,y:e,width:s,height:o,fill:this.fillStyle})}measureText(t){return Object.assign(this.ruler,{font:this.font}).measureText(t)}fillText(t,e,s){this.text(t,{x:e,y:s,fill:this.fillStyle})}strokeText(t,e,s){
this.text(t,{x:e,y:s,...this.pen(),"stroke-linejoin":"round"})}stroke(){this.add("path",{d:this.path,...this.pen(),"stroke-dasharray":this.dash.join(" ")||"none"})}pen(){return{fill:"none",stroke:this.strokeStyle,"stroke-width":this.lineWidth.toFixed(2)}}arc(t,e,s){let o=s.toFixed(1);this.moveTo(t-s,e),this.path+=`a${o} ${o} 0 1 0 ${2*o} 0a${o} ${o} 0 1 0 ${-2*o} 0`}text(t,e){let[,s,o]=this.font.match(/^(\d+) ([\d.]+)px/),r={"font-family":"sans-serif","font-weight":s,"font-size":o},i={"text-anch\
or":this.textAlign==="center"?"middle":"start",dy:"0.35em"};this.add("text",{...e,...r,...i}).textContent=t}};var oc="http://www.w3.org/2000/svg",rc=["fill","fill-opacity","stroke","stroke-width","stroke-dasharray","opacity","font-size","font-weight","font-style","paint-order","text-anchor","display","vector-effect"],us=12,Vo=3,ic=400,ac=".unsaved, .Button, .Toggle, .Choice, .Slider, .Menu, .Offer, .Search";function ms(n,t){let e=Object.assign(document.createElement("a"),{href:URL.createObjectURL(n),download:t});e.click(),setTimeout(()=>URL.revokeObjectURL(e.href),6e4)}function le(n){let[,t,e=1]=n.match(
/^color\(srgb ([^/)]+)(?:\/ ([^)]+))?\)$/)??[];return t?`rgba(${t.trim().split(" ").map(s=>Math.round(255*s))},${e})`:n}function qo(n,t){let[e,s]=[Math.max(n.left,t.left),Math.max(n.top,t.top)],[o,r]=[Math.min(n.right,t.right),Math.min(n.bottom,t.bottom)];return new DOMRect(e,s,Math.max(o-e,0),Math.max(r-s,0))}function cc(n,t,e,s){let o=document.createRange(),r=[...n.data.matchAll(new RegExp("(\\s*)(\\S\\p{M}*)","gu"))].map(({0:c,1:h,2:l,index:d})=>(o.setStart(n,d+h.length),o.setEnd(n,d+c.length),
{text:h?` ${l}`:l,box:t(o.getBoundingClientRect())})),i=({box:c})=>{let h=qo(c,e);return h.width>c.width-1&&h.height>.6*c.height},a=[];for(let c of r.filter(i))(!a.length||c.box.top-a.at(-1)[0].box.top>s/2)&&a.push([]),a.at(-1).push(c);if(a.length&&!r.every(i)){let c=a.at(-1);for(;c.length>1&&c.at(-1).box.right+.9*s>e.right;)c.pop();let{right:h,top:l,height:d}=c.at(-1).box;c.push({text:"\u2026",box:new DOMRect(h,l,.9*s,d)})}return a.map(c=>({left:Math.min(...c.map(({box:h})=>h.left)),right:Math.
max(...c.map(({box:h})=>h.right)),top:c[0].box.top,bottom:c[0].box.bottom,words:c.map(h=>h.text).join("").trim()}))}var gs=class{constructor(t,e){let{left:s,top:o,width:r}=t.getBoundingClientRect(),i=t.scrollHeight;Object.assign(this,{width:r+2*us,height:i+2*us,clips:0});let a={x:s-us,y:o-us,width:this.width,height:this.height},c={width:this.width,height:this.height,viewBox:Object.values(a).join(" ")};this.svg=this.add(null,"svg",{...c,"font-family":"Source Sans, Source Sans Pro, sans-serif"}),this.
add(this.svg,"title",{}).textContent=e,this.add(this.svg,"rect",{...a,fill:getComputedStyle(t).getPropertyValue("--ground")}),this.trace(t,this.svg,new DOMRect(a.x,a.y,a.width,a.height))}add(t,e,s){let o=document.createElementNS(oc,e);for(let[r,i]of Object.entries(s))o.setAttribute(r,i);return t?.append(o),o}trace(t,e,s){if(getComputedStyle(t).display==="none"||getComputedStyle(t).visibility==="hidden"||t.matches(ac))return;let o=getComputedStyle(t),{x:r,y:i,width:a,height:c}=t.getBoundingClientRect(),
h={x:r,y:i,width:a,height:c};if(t.paintOn)return this.traceCanvas(t,e,h);if(o.opacity<1&&(e=this.add(e,"g",{opacity:o.opacity})),t instanceof SVGElement)return this.traceDrawing(t,e,h);if(t instanceof HTMLCanvasElement)return this.add(e,"image",{...h,href:t.toDataURL()});if(this.traceBox(o,e,h),t.matches("mfrac")&&this.traceRule(e,h,t.firstChild.getBoundingClientRect().bottom,{stroke:le(o.color)}),parseFloat(o.borderTopWidth)>0&&!parseFloat(o.borderRightWidth)){let l=o.borderTopStyle==="solid"?"\
none":"4 3",d={stroke:le(o.borderTopColor),"stroke-width":o.borderTopWidth};this.traceRule(e,h,i,{...d,"stroke-dasharray":l})}if(o.overflow!=="visible"){s=qo(s,t.getBoundingClientRect());let l=`clip${this.clips++}`;this.add(this.add(e,"clipPath",{id:l}),"rect",h),e=this.add(e,"g",{"clip-path":`url(#${l})`})}for(let l of t.childNodes)l instanceof Text?this.traceText(l,o,e,s):l instanceof Element&&this.trace(l,e,s)}traceCanvas(t,e,{x:s,y:o,width:r,height:i}){let a=new fs(r,i);t.paintOn(a),e.append(
a.set(a.svg,{x:s,y:o}))}traceBox(t,e,s){let o=parseFloat(t.borderRightWidth)>0;if(t.backgroundColor==="rgba(0, 0, 0, 0)"&&!o)return;let r=Math.min(parseFloat(t.borderTopLeftRadius),s.width/2,s.height/2),i=o&&{stroke:le(t.borderRightColor),"stroke-width":t.borderRightWidth};this.add(e,"rect",{...s,rx:r,fill:le(t.backgroundColor),...i})}traceRule(t,{x:e,width:s},o,r){this.add(t,"line",{x1:e,x2:e+s,y1:o+1,y2:o+1,...r})}traceDrawing(t,e,s){let o=t.cloneNode(!0),r=o.querySelectorAll("*");t.querySelectorAll(
"*").forEach((i,a)=>{let c=getComputedStyle(i);for(let h of rc)r[a].style.setProperty(h,le(c.getPropertyValue(h)))});for(let i of o.querySelectorAll(".js-line, .errorbar path"))i.style.vectorEffect="none";for(let[i,a]of Object.entries(s))o.setAttribute(i,a);e.append(o)}traceText(t,e,s,o){let r=e.writingMode!=="horizontal-tb",i=a=>r?new DOMRect(-a.bottom,a.left,a.height,a.width):a;for(let{left:a,right:c,top:h,bottom:l,words:d}of cc(t,i,i(o),parseFloat(e.fontSize))){let f={"font-size":e.fontSize,"\
font-weight":e.fontWeight,"font-style":e.fontStyle,fill:le(e.color)},p={x:a,y:(h+l)/2,dy:"0.35em",textLength:c-a,lengthAdjust:"spacingAndGlyphs",...r&&{transform:"rotate(-90)"}};this.add(s,"text",{...p,...f}).textContent=d}}};async function jo(n,t,e){let s=n.querySelector(":scope > .body > *")??n.lastElementChild;if(s.classList.contains("saved-figure"))return;let o=n.closest(".gatviz").querySelector(".question p").textContent.trim();s.classList.add("saved-figure"),await new Promise(i=>setTimeout(
i,ic));let r=new gs(s,o);s.classList.remove("saved-figure"),await Xo(r,t,e)}function Re(n,t,e){return Xo(new gs(n,t),t,e)}async function Xo({svg:n,width:t,height:e},s,o){let r=new XMLSerializer().serializeToString(n);if(o==="svg")return ms(new Blob([r],{type:"image/svg+xml"}),`${s}.svg`);let i=Object.assign(new Image,{src:`data:image/svg+xml,${encodeURIComponent(r)}`});await i.decode();let a=Object.assign(document.createElement("canvas"),{width:Vo*t,height:Vo*e});a.getContext("2d").drawImage(i,0,
0,a.width,a.height),a.toBlob(c=>ms(c,`${s}.png`))}var he=class{constructor(t,e,s){Object.assign(this,{steps:t,onDone:e,onSlice:s}),this.channel=new MessageChannel,this.channel.port1.onmessage=()=>this.slice(),this.timer=setTimeout(()=>this.slice(),40)}slice(){let t=performance.now()+8,e;do e=this.steps.next();while(!e.done&&performance.now()<t);if(!e.done)return this.onSlice?.(),this.channel.port2.postMessage(null);this.cancel(),this.onDone(e.value)}cancel(){clearTimeout(this.timer),this.channel.port1.onmessage=null,this.channel.port1.close()}};var Jo=function(n,t,e,s){var o;t[0]=0;for(var r=1;r<t.length;r++){var i=t[r++],a=t[r]?(t[0]|=i?1:2,e[t[r++]]):t[++r];i===3?s[0]=a:i===4?s[1]=Object.assign(s[1]||{},a):i===5?(s[1]=s[1]||{})[t[++r]]=a:i===6?s[1][t[++r]]+=a+"":i?(o=n.apply(a,Jo(n,a,e,["",null])),s.push(o),a[0]?t[0]|=2:(t[r-2]=0,t[r]=o)):s.push(a)}return s},Yo=new Map;function Qo(n){var t=Yo.get(this);return t||(t=new Map,Yo.set(this,t)),(t=Jo(this,t.get(n)||(t.set(n,t=(function(e){for(var s,o,r=1,i="",a="",c=[0],h=function(f){r===1&&
(f||(i=i.replace(/^\s*\n\s*|\s*\n\s*$/g,"")))?c.push(0,f,i):r===3&&(f||i)?(c.push(3,f,i),r=2):r===2&&i==="..."&&f?c.push(4,f,0):r===2&&i&&!f?c.push(5,0,!0,i):r>=5&&((i||!f&&r===5)&&(c.push(r,0,i,o),r=6),f&&(c.push(r,f,0,o),r=6)),i=""},l=0;l<e.length;l++){l&&(r===1&&h(),h(l));for(var d=0;d<e[l].length;d++)s=e[l][d],r===1?s==="<"?(h(),c=[c],r=3):i+=s:r===4?i==="--"&&s===">"?(r=1,i=""):i=s+i[0]:a?s===a?a="":i+=s:s==='"'||s==="'"?a=s:s===">"?(h(),r=1):r&&(s==="="?(r=5,o=i,i=""):s==="/"&&(r<5||e[l][d+
1]===">")?(h(),r===3&&(c=c[0]),r=c,(c=c[0]).push(2,0,r),r=0):s===" "||s==="	"||s===`
`||s==="\r"?(h(),r=2):i+=s),r===3&&i==="!--"&&(r=4,c=c[0])}return h(),c})(n)),t),arguments,[])).length>1?t:t[0]}var ir,ft,Zo,Ln=Object.is,$s=0,ar=[],ws=[],rt=X,tr=rt.__r,er=rt.diffed,sr=rt.__c,nr=rt.unmount;function ys(n){var t=ir++;rt.__h&&rt.__h(ft,t,$s||n),$s=0;var e=ft.__H||(ft.__H={__:[],__h:[]});return e.__[t]||(e.__[t]={})}function tt(n){return $s=1,lc(hr,n)}function lc(n,t,e){var s,o=ys(2);return o.t=n,o.__c||(o.__=[e?e(t):hr(void 0,t),function(r){var i=(o.__N||o.__)[0],a=o.t(i,r);Ln(i,a)||(o.__N=[a,o.__[1]],o.__c.setState({}))}],o.__c=ft,ft.__f||(ft.__f=!0,ft.shouldComponentUpdate=(s=ft.shouldComponentUpdate,
function(r,i,a){var c=this.__H;if(!c)return!0;var h=!1,l=this.props!=r;if(c.__.some(function(f){f.__N&&(h=!0,Ln(f.__[0],f.__N[0])||(l=!0))}),s){var d=s.call(this,r,i,a);return h?d||l:d}return!h||l}))),o.__}function H(n,t){var e=ys(4);!rt.__s&&lr(e.__H,t)&&(e.__P=!1,e.__=n,e.u=t,ft.__h.push(e))}function R(n){return $s=5,ct(function(){return{current:n}},[])}function ct(n,t){var e=ys(7);return lr(e.__H,t)&&(e.__=n(),e.__H=t),e.__}function _s(n){var t=ft.context[n.__c],e=ys(9);return e.c=n,t?(e.__==null&&(e.__=!0,t.sub(ft)),t.props.value):n.__}function cr(n){for(var t,e=[],s=function(){try{De(t)}catch(o){n?rt.__e(o,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw o},e.push(t))}};t=ws.shift();)s();ws=e}function hc(){var n;do for(cr(1);n=ar.shift();){var t=n.__H;if(n.__P&&t)try{t.__h.some(De),t.__h.some(Nn),t.__h=[]}catch(e){t.__h=[],rt.__e(e,n.__v)}}while(ws.length)}rt.__k=cr,rt.__r=function(n){tr&&tr(n);var t=n.__c,e=t.__H;e&&(ft==t?t.__h=[]:(e.__h.some(De),e.__h.some(Nn)),e.__h=[],e.__.some(function(s){s.__N&&(s.__=s.__N),s.u=s.__N=void 0})),
ft=t,ir=0},rt.diffed=function(n){er&&er(n);var t=n.__c;t&&t.__H&&(t.__H.__h.length&&rr(ar.push(t)),t.__H.__.some(function(e){e.u&&(e.__H=e.u)})),ft=null},rt.__c=function(n,t){t.some(function(e){try{e.__h.some(De),e.__h=e.__h.filter(function(s){return!s.__||Nn(s)})}catch(s){e.__h=[function(){throw s}]}}),sr&&sr(n,t)},rt.unmount=function(n){nr&&nr(n);var t,e,s=n.__c;s&&s.__H&&(s.__H.__.some(function(o){try{if(o.__P&&o.__c){if(e===void 0){for(e=n.__;e&&(!e.__c||!e.__c.__P);)e=e.__;e=e&&e.__c}o.__P=
e,rr(ws.push(o))}else De(o)}catch(r){t=r}}),s.__H=void 0,t&&rt.__e(t,s.__v))};var or=typeof requestAnimationFrame=="function";function dc(n){var t=function(){clearTimeout(e),or&&cancelAnimationFrame(s),setTimeout(n)},e=setTimeout(t,35),s=or&&requestAnimationFrame(t)}function rr(n){n!=1&&Zo==rt.requestAnimationFrame||((Zo=rt.requestAnimationFrame)||dc)(hc)}function De(n){var t=n.__c;typeof t=="function"&&(n.__c=void 0,t())}function Nn(n){n.__c=n.__()}function lr(n,t){return!n||n.length!=t.length||
t.some(function(e,s){return!Ln(e,n[s])})}function hr(n,t){return typeof t=="function"?t(n):t}var u=Qo.bind(Fo),Cn=ps(void 0);function C(){return _s(Cn)}function K(n){return Object.keys(n).filter(t=>n[t]).join(" ")}function I({kind:n,isStale:t},e){return{class:K({block:!0,[n]:!0,...e}),"aria-busy":t||n==="Pending"}}function Fe(n,t){let e=C();H(()=>(e.replace[n](t),()=>e.replace[n](void 0)),[t])}function lt(n,t){let e=C(),s=R(void 0);return H(()=>{if(n&&s.current?.key!==n)return e.inBackground(t(),o=>s.current={key:n,result:o})},[n]),s.current?.key===n?s.current?.result:void 0}function Vt(n){
let t=R(n);return n!==void 0&&(t.current=n),t.current}function ut(n){let[t,e]=[R(null),R(null)];return H(()=>{let s=new AbortController;return e.current=n(t.current,s.signal),()=>s.abort()},[]),{root:t,drawing:e}}function de({change:n,children:t}){return u`<a href=${C().href(n)} data-go=${n}>${t}</a>`}function ht({block:n}){let{views:t}=C(),e=R(n),s=n?.kind==="Pending"&&!!e.current;s||(e.current=n);let o=e.current;return o?u`<${t[o.kind]} key=${o.kind} block=${s?{...o,isStale:s}:o} />`:u`<div hidden />`}function dr({page:n}){let t=C(),{isReading:e}=t,s=o=>u`<div class=${o}><${ht} block=${n[o]} /></div>`;return u`
    <div class="first">
      <header>${s("pages")}${s("views")}${s("finders")}${s("tools")}</header>
      ${!e&&s("lesson")}${s("notices")}
      <article>
        <div class="question"><h1>${n.question}</h1><${mc} text=${n.drawn} /></div>
        <div class="answer"><${uc} key=${n.view} block=${n.answer} /></div>
        <div class="controls"><${n.lesson?fc:ht} block=${n.controls} page=${n} /></div>
        <div class="body"><${ht} key=${n.view} block=${n.body} /></div>
        ${e&&u`<${pc} page=${n} />`}
      </article>
    </div>
    ${e&&u`<${ht} block=${n.lesson} />`}
    <div class="sections"><${ht} key=${n.view} block=${n.sections} /></div>
    <span hidden ref=${t.working} />`}function pc({page:{lesson:n,view:t}}){let e=C(),[s,o]=[n?.steps?.[Number(e.value("slide")??1)-1],n?.leave?.[t]];return u`
    <p class="figure-links unsaved">
      ${s&&!e.holds(s.change)&&u`<button class="restore" data-go=${s.change}>↺ Show what the text describes</button>`}
      ${o&&u`<${de} change=${o}>Open the full view<//>`}
    </p>`}function fc({page:{controls:n,lesson:t}}){let e=C(),[s,o]=tt(!1),r=(t?.steps?.[Number(e.value("slide")??1)-1]??t)?.controls??[],i=({kind:l,label:d="",seconds_a_stop:f,blocks:p=[]})=>r.includes(d)||l==="Offer"||!!f||p.some(i),a=n?.blocks??[],c=s?a:a.filter(i),h=!e.isReading&&!a.every(i);return u`
    <${ht} block=${c.length?{...n,blocks:c}:null} />
    ${h&&u`
      <button class="plain unfold unsaved" aria-expanded=${s} onClick=${()=>o(!s)}>
        ${s?"Fewer controls":"More controls"}
      </button>`}`}function pr(n){let[t,e]=tt(void 0);return C().replace[n]=e,t}function uc({block:n}){let t=pr("answer");return u`<${ht} key=${t===void 0} block=${t===void 0?n:{kind:"Sentence",text:t,tone:""}} />`}function mc({text:n}){let[t,e]=(pr("caption")??n).split(/(?= · validation accuracy [^·]*$)/);return u`<p class="faint">${t}<span class="outcome">${e}</span></p>`}var fr={f4:Float32Array,i4:Int32Array,i2:Int16Array,u1:Uint8Array};function ur(n){return JSON.parse(n,(t,e)=>{if(!e?.packed)return e;let s=atob(e.bytes),o=new Uint8Array(s.length),r=fr[e.packed].BYTES_PER_ELEMENT;for(let i=0,a=0;i<r;i++)for(let c=i;c<s.length;c+=r)o[c]=s.charCodeAt(a++);if(e.frame)for(let i=e.frame;i<o.length;i++)o[i]+=o[i-e.frame];return new fr[e.packed](o.buffer)})}var gc=8e7,vs=class{held=new Map;asked=new Set;constructor(t){this.fetch=t}get(t){let e=this.held.get(t);return e?(this.held.delete(t),this.held.set(t,e),e.content):this.ask([t])}ask(t){let e=t.filter(s=>!this.asked.has(s)&&!this.held.has(s));for(let s of e)this.asked.add(s);e.length&&this.fetch(e)}add(t,e){for(let[o,r]of Object.entries(t))this.held.has(o)||this.held.set(o,{content:ur(r),characters:r.length}),this.asked.delete(o);let s=[...this.held.values()].reduce((o,r)=>o+r.characters,0);for(let[
o,r]of this.held)s<=gc||o in t||e.includes(o)||(this.held.delete(o),s-=r.characters)}};var $c=["lesson","slide","answer"],wc=["Explorer","Arithmetic","Heads"],yc={ArrowRight:"onward",PageDown:"onward",ArrowLeft:"back",PageUp:"back"},qt=class extends ns{page;coming;replace={};tasks=new Set;working=Ho();scrolledTo="";library;constructor(t,e,s){super(),this.root=t,this.host=e,this.views=s,this.parts=new vs(o=>e.fetch(o)),t.classList.add("gatviz"),t.addEventListener("click",o=>this.onClick(o)),addEventListener("keydown",o=>t.isConnected&&this.onKey(o),{capture:!0})}go(t,{isMinor:e=!1}={}){
let[s,o]=[this.offered(t),this.page];if(s===null||!o)return;let r=this.differences(s);if(r.some(a=>$c.includes(a))&&this.root.dispatchEvent(new Event("step")),r.length){let a=!e&&r.some(c=>!o.minor.includes(c));this.query=this.after(s),this.host.write(this.query,a),this.host.send({change:s,isDrawn:r.every(c=>o.in_browser.includes(c))})}let i=r.includes("node")&&!this.value("at")&&this.sheet.getBoundingClientRect().top<-50;r.includes("view")||this.follow(),i&&this.root.scrollIntoView()}offered(t){
return this.host.reachable?[...new URLSearchParams(t).keys()].every(s=>this.page?.in_browser.includes(s))?t:this.host.reachable(t):t}href(t){return this.host.href(this.after(t))}act(t){t[0]==="picture"?jo(this.picture(),this.query.get("view"),t[1]):this.host.send({action:t})}onClick(t){let e=t.target.closest("[data-go]"),s=e?.matches("[href]")&&(t.ctrlKey||t.metaKey||t.shiftKey);!e||s||(t.preventDefault(),this.go(e.getAttribute("data-go")??""))}onKey(t){let e=this.page?.lesson?.[yc[t.key]],s=t.target.
closest("input:not([type=range]), select, textarea, [data-arrows]");!e||t.key.startsWith("Arrow")&&s||t.altKey||t.ctrlKey||t.metaKey||(t.preventDefault(),t.stopPropagation(),this.go(e))}show(t){if(this.coming=t,!t.needed.every(i=>this.part(i)))return;let e=this.page;[this.page,this.coming,this.query]=[t,void 0,new URLSearchParams(t.query)];let s={presenting:t.is_presenting,teaching:!!t.lesson&&!this.isReading,reading:this.isReading,bare:!t.body,unmasked:!t.masks_itself,continued:t.sections.blocks.
length>0&&!t.is_presenting,...t.body?.kind==="Pending"?{}:{exploring:wc.includes(t.body?.kind??"")}};for(let[i,a]of Object.entries(s))this.root.classList.toggle(i,a);this.follow();let o=e?.lesson?.kind==="Story";e&&(e.view!==t.view||e.at&&!t.at||o)&&!this.isReading&&this.root.scrollIntoView(),this.scrollToSection(t),this.root.dataset.view=t.view}follow(){if(this.page&&(this.root.classList.toggle("hiding",this.value("hide")==="true"),Go(u`<${Cn.Provider} value=${this}><${dr} page=${this.page} /><//>`,
this.root),this.working.current.ariaBusy=this.tasks.size>0,!!this.host.reachable))for(let t of this.root.querySelectorAll("[data-go]")){let e=this.offered(t.getAttribute("data-go")??"")!==null;t.classList.toggle("unoffered",!e),t instanceof HTMLButtonElement&&(t.disabled=!e)}}scrollToSection({view:t,at:e,sections:s}){let o=s.blocks.findIndex(({name:r})=>r===e);`${t} ${e}`!==this.scrolledTo&&this.root.querySelectorAll(".Section")[o]?.scrollIntoView(),(!e||o>=0&&s.blocks[o].body.kind!=="Pending")&&
(this.scrolledTo=`${t} ${e}`)}get isReading(){return this.page?.lesson?.kind==="Story"}get sheet(){return this.root.querySelector("article")??this.root}picture(){let t=e=>Math.min(e.getBoundingClientRect().bottom,innerHeight)-Math.max(e.getBoundingClientRect().top,0);return[this.sheet,...this.root.querySelectorAll(".Section")].reduce((e,s)=>t(s)>t(e)?s:e)}inBackground(t,e){let s=new he(t,o=>{this.tasks.delete(s),e(o),this.follow()});return this.tasks.add(s),()=>{s.cancel(),this.tasks.delete(s)}}part(t){
return t?this.parts.get(t):void 0}prefetch(t){this.host.prefetches&&this.parts.ask(t.filter(e=>e!==void 0))}hold(t){this.parts.add(t,this.page?.needed??[])}receive(t){this.hold(t),this.coming?this.show(this.coming):this.follow()}plotly(){return this.library??=this.host.loadPlotly().then(()=>Reflect.get(window,"Plotly"))}};function A(n,t=3){if(!Number.isFinite(n))return"n/a";let e=Math.floor(Math.abs(n)*10**t*(1+2e-7)+.5);return(n<0&&e?"\u2212":"")+(e/10**t).toFixed(t)}function $t(n,t=3){let e=A(n,t);return n>0&&Number(e)?`+${e}`:e}function z(n,t=1){return Number.isFinite(n)?`${A(100*n,t)}%`:"n/a"}function Wt(n,t){return t>0&&t<20&&Number.isFinite(n)?`${Math.round(n*t)} of ${t}`:z(n)}function D(n,t){return`${n.toLocaleString("en-US")} ${t}${n===1?"":"s"}`}function mr(n,t={}){return n.replace(/\{(\w+)\}/g,(e,s)=>t[s]??
e)}function it(n,t){return n.length<=t?n:`${n.slice(0,t-1).trimEnd()}\u2026`}function bs(n){return new Intl.ListFormat("en-GB").format(n)}function mt(n,t,e,s,o){let r=0;for(let i=0;i<o;i++)r+=n[t+i]*e[s+i];return r}function se(n,t){return mt(n,0,t,0,n.length)}function j(n){return n.reduce((t,e)=>t+e,0)}function xs(n){return n[0].map((t,e)=>j(n.map(s=>s[e]))/n.length)}function G(n,t=0){return Array.from({length:n},(e,s)=>t+s)}var st="yours",gr=40,[ot,In]=[1,2],_c={cut:"add",add:"cut",off:"on",on:"off",head:"head"};function yt(n){if(!n.offsets){n.offsets=new Int32Array(n.isComplete.length+1);for(let t of n.target)n.offsets[t+1]++;for(let t=1;t<n.offsets.length;t++)n.offsets[t]+=n.offsets[t-1]}return n.offsets}var wt=class n{constructor(t){this.list=t}static in(t){let e=s=>Array.from(`${s},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g),([,o,r])=>o?.replaceAll('""','"')??r);return new n(t.getAll("edit").map(e).filter(s=>s.length===
3))}get change(){let t=e=>/^[\p{L}\p{N}]+$/u.test(e)?e:`"${String(e).replaceAll('"','""')}"`;return N({edit:this.list.length?this.list.map(e=>e.map(t).join()):""})}get isFull(){return this.inForce().list.length>=gr}of(...t){return this.list.filter(([e])=>t.includes(e))}inForce(){let t=[];for(let[e,s,o]of this.list){let r=t.findLastIndex(i=>i[0]===_c[e]&&i[1]===s&&i[2]===o);r<0?t.push([e,s,o]):t.splice(r,1)}return new n(t)}plus(...t){let e=new n([...this.inForce().list,t.map(String)]);return[e,e.
inForce()].find(({list:s})=>s.length<=gr)??this}without(t){return new n(this.list.filter((e,s)=>!t(e,s)))}undone(){return this.without((t,e)=>e===this.list.length-1)}get paper(){let[,t,e]=this.of("paper").at(-1)??[];return t===void 0?null:{title:t,words:e.split(" ").filter(Boolean)}}withPaper(t,e){let s=([r,i,a])=>["on","off"].includes(r)&&i===st&&!e.includes(a),o=this.without(r=>r[0]==="paper"||s(r));return new n([["paper",t,e.join(" ")],...o.list])}wordsOf(t,e){let s=new Set(e);for(let[o,r,i]of this.
of("on","off"))r===t&&s[o==="on"?"add":"delete"](i);return[...s]}droppedHeads(t){let e=new Set;for(let[,s,o]of this.of("head"))e.delete(`${s},${o}`)||e.add(`${s},${o}`);return new Set([...e,...t.map(String)])}rows(t,e){let s=t.features.columnOf??new Map(t.features.names.map((i,a)=>[i,a]).reverse());t.features.columnOf=s;let o=new Map,r=i=>{if(!o.has(i)){let{columns:a,values:c}=e.isNew(i)?{columns:[]}:t.row(i);o.set(i,{had:new Map(Array.from(a,(h,l)=>[h,c[l]])),on:new Set(a)})}return o.get(i).on};
if(e.isNew(e.ids.length-1)){let i=r(e.ids.length-1);for(let a of this.paper.words)s.has(a)&&i.add(s.get(a))}for(let[i,a,c]of this.of("on","off"))e.places.has(a)&&s.has(c)&&r(e.places.get(a))[i==="on"?"add":"delete"](s.get(c));return new Map([...o].map(([i,{had:a,on:c}])=>{let h=Int32Array.from(c).sort();return[i,{columns:h,values:Float32Array.from(h,l=>a.get(l)??1)}]}))}edges(t,e,{direction:s,self_loops:o}){let r=e.ids.length,i=new Map;r>t.isComplete.length&&o&&i.set((r-1)*(r+1),!0);for(let[_,...w]of this.
of("cut","add")){let[y,v]=w.map(S=>e.places.get(S));y===void 0||v===void 0||(s!=="reverse"&&i.set(v*r+y,_==="add"),s!=="forward"&&i.set(y*r+v,_==="add"))}if(!i.size&&r===t.isComplete.length)return t;let a=t.source.length+i.size,[c,h,l]=[new Int32Array(a),new Int32Array(a),new Uint8Array(a)],d=[...i].sort(([_],[w])=>_-w),f=[],[p,m]=[0,0],g=_=>{let w=m;for(;m<t.source.length&&t.target[m]*r+t.source[m]<_;)m++;for(let[y,v]of[[c,t.source],[h,t.target],[l,t.added]])y.set(v.subarray(w,m),p);p+=m-w};for(let[
_,w]of d){g(_);let y={source:_%r,target:Math.floor(_/r)},v=t.target[m]===y.target&&t.source[m]===y.source;if(v&&!w)f.push(y),m++;else if(!v&&w){let S=y.source===y.target&&e.isNew(y.source);[c[p],h[p],l[p]]=[y.source,y.target,S?0:In],p++}}g(1/0);let $={source:c.subarray(0,p),target:h.subarray(0,p),added:l.subarray(0,p),isComplete:new Uint8Array(r).fill(1),cut:f};return yt($),$}};function Q({colour:n,title:t}){return u`<i class="dot" title=${t} style=${{background:n}} />`}function W({change:n,class:t="act",...e}){return u`<button class=${t} data-go=${n} ...${e} />`}function ks({change:n,isOn:t,label:e,class:s=""}){let o=`Switch \u201C${e}\u201D ${t?"off":"on"}`;return u`
    <${W} class="switch ${s}" change=${n} role="switch" aria-checked=${t} title=${o}>${e}<//>`}function pe({share:n,largest:t,text:e}){let s=`${50*Math.abs(n)/t}%`;return u`
    <span class="both-ways"><i class=${n<0?"minus":"plus"} style=${{width:s}} /></span>
    <span class="share">${e}</span>`}function Ss({nodes:n,edge:{source:t,isLoop:e,origin:s},change:o}){return u`
    <td class="name">
      <div>
        <${o?"button":"span"} title=${n.label(t)} data-go=${o} data-id=${n.ids[t]}>
          <${Q} colour=${n.colour(t)} title=${n.className(t)} />
          ${e?"Itself":n.label(t)}
        <//>
        ${s===ot&&u`<small class="added">✕ false</small>`}
      </div>
    </td>`}function Os({nodes:n,node:t,predicted:e}){let s=e===n.labels[t]?"right":"wrong";return n.labels[t]>=0&&u`<b class=${s}> (${s})</b>`}function Ms(n){return{"--heat":`${Math.min(100*Math.abs(n),100).toFixed(0)}%`}}var vc=["","training ","validation ","test "];function _t({subject:n,withPrediction:t=!0}){let{nodes:e,node:s,id:o,trace:r,isHidden:i,edits:a,isEdited:c,facts:h}=n,l=e.isNew(s),d=a.list.length>0||c&&!h.leadsWithK;return u`
    <div class="cards">
      <div class="card" data-trace=${r.key}>
        <b class="title" title=${e.label(s)}>${e.label(s)}</b>
        <p class="facts">
          ${e.classes.length>0&&!l&&u`
            <span><${Q} colour=${e.colour(s)} />${e.className(s)}</span>`}
          <span class="faint">${l?`your own ${e.noun}`:`${vc[r.split[s]??0]}${e.noun} ${o}`}</span>
          ${t&&!i&&u`<${bc} subject=${n} />`}
        </p>
        ${d&&u`<${xc} subject=${n} />`}
      </div>
    </div>`}function bc({subject:{nodes:n,node:t,trace:e,before:s}}){let[o]=e.likeliest(t);if(!o)return null;let[r,i]=o,[a,c]=s?.likeliest[0]??[-1,0],h=a===r?`${$t(100*(i-c),1)} points`:`was ${n.classes[a]}, ${z(c)}`;return u`
    <span>
      Predicted: <${Q} colour=${n.palette[r]} />${`${n.classes[r]}, `}
      <b class="probability">${z(i)}</b>
      <${Os} nodes=${n} node=${t} predicted=${r} />
    </span>
    ${a>=0&&u`<b class="change">${h}</b>`}`}function xc({subject:{edits:n,k:t,runner:e}}){let s=n.without(([r])=>r!=="paper"),o=n.list.length>s.list.length;return!o&&t===e.ownK?null:u`
    <p class="actions unsaved">
      ${o&&u`<${W} change=${n.undone().change}>Undo<//>`}
      <${W} change="${s.change}&k=">Reset<//>
      ${n.isFull&&u`<span class="faint">That is as many edits as a link holds.</span>`}
    </p>`}var Rn=8,Pn=3,$r=3,kc={i:"target",j:"source",ij:"edge"},Sc=Object.entries({".node.target":"target",".node.chosen, .name.chosen":"source",".arrow.chosen, .pill.chosen":"edge"});function As({mathml:n,texts:t={}}){let e=R(null);return H(()=>{for(let s of e.current.querySelectorAll("[data-slot]")){let o=t[s.dataset.slot],r="+\xD7\u2212".includes(s.previousSibling?.textContent??" ");s.textContent=r&&o.startsWith("\u2212")?`(${o})`:o}for(let s of e.current.querySelectorAll("msub, msubsup")){let o=kc[s.
children[1].textContent];o&&(s.dataset.role=o)}}),u`<span class="line" ref=${e} dangerouslySetInnerHTML=${{__html:n}} />`}function Ts({target:n,currentTarget:{dataset:t}}){let s=Sc.find(([o])=>n.closest(o))?.[1]??n.closest("[data-role]")?.getAttribute("data-role")??"";s!==(t.pointing??"")&&(t.pointing=s)}function fe(n){return`(${n.slice(0,Pn).map(e=>A(e,2)).join(", ")}${n.length>Pn?", \u2026":""})`}function Oc({neighbourhood:n,facts:t,node:e},s,o,r){let i=o.edge(s.source,r);if(!i)return;let{all:a,
kept:c,total:h,isOff:l}=n,{root:d,parameters:f,degree:p}=o.given,m=(t.renormalize?c:a).map(({score:S})=>S),g=m.reduce((S,L)=>Math.max(S,L),-1/0),$=m.length&&Math.abs(g)>Rn?g:0,_=o.steps(r).map(([,S])=>S),w={score:s.score,weight:s.weight,total:h,shift:$,exp:Math.exp(s.score-$),denominator:j(m.map(S=>Math.exp(S-$))),"degree-i":String(p(e)),"degree-j":String(p(s.source)),z:fe(i.z),sum:fe(_[0]),mean:fe(_[1]??_[0]),output:fe(_[_.length-1]),root:d?fe(o.ofOutput(d,r)):"",bias:f.bias?fe(o.ofOutput(f.bias,
r)):"",...o.scoring.numbers?.(i)},y=t.renormalize&&!l&&c.length<a.length,v=Math.abs(s.score)>=Math.fround(o.settings.score_clip??1/0);return{texts:Object.fromEntries(Object.entries(w).map(([S,L])=>[S,typeof L=="string"?L:A(L)])),terms:o.scoring.terms?.(i),conditions:{kept:s.isKept,dropped:!s.isKept&&!l,off:l,short:i.z.length<=Pn,shifted:$!==0&&s.isKept,cut:y,whole:!y,clipped:v,unclipped:!v}}}function Mc({headings:n,rows:t}){let e=t.map((r,i)=>({entry:i+1,cells:r,term:r[r.length-1]}));e.sort((r,i)=>Math.
abs(i.term)-Math.abs(r.term));let[s,o]=[e.slice(0,$r).sort((r,i)=>r.entry-i.entry),e.slice($r)];return u`
    <table class="terms">
      <tr>${["entry",...n].map(r=>u`<th class="number">${r}</th>`)}</tr>
      ${s.map(({entry:r,cells:i})=>u`
        <tr>${[r,...i.map(a=>A(a))].map(a=>u`<td class="number">${a}</td>`)}</tr>`)}
      ${o.length>0&&u`
        <tr>
          <td class="number" colspan=${n.length}>${o.length} more</td>
          <td class="number">${A(j(o.map(({term:r})=>r)))}</td>
        </tr>`}
    </table>`}function Ac({facts:n,layer:t,heads:e}){return n.network?.layers.at(-1)?.concat?"later":t===n.heads.length?e>1?"averaged":"output":t===1?"first":"later"}function Es({subject:n,steps:t=n.facts.equations??[]}){let{chosen:e,isHidden:s,head:o,vectors:r}=n,a=e&&!e.isCut&&!s&&o!=="mean"&&r?Oc(n,e,r,o):void 0,c={...a?.conditions??{whole:!0},[Ac(n)]:!0};return u`<${He} steps=${t} conditions=${c} numbers=${a} />`}function He({steps:n,conditions:t,numbers:e}){let s=([o,r])=>r==="terms"?e?.terms&&
u`<${Mc} ...${e.terms} />`:(!r||r.split(", ").every(a=>t[a]))&&(e||!o.includes("data-slot"))&&u`<${As} mathml=${o} texts=${e?.texts} />`;return u`
    <div class="equations">
      ${n.map(({title:o,role:r,lines:i})=>u`<section data-role=${r}><b>${o}</b>${i.map(s)}</section>`)}
    </div>`}var[Lt,jt]=[1,2],et=class n{static of(t){return t.nodes??=new n(t)}constructor(t){Object.assign(this,t,{places:new Map(t.ids.map((e,s)=>[e,s]))})}get featureNoun(){return this.hasWords?"words":"features"}isNew(t){return!!this.paper&&t===this.ids.length-1}withPaper(t){let{paper:e}=t,s=t.of("add").filter(r=>r.includes(st,1)).flatMap(r=>r.slice(1)).map(r=>this.places.get(r)).filter(r=>r>=0),o=[0,1].map(r=>s.reduce((i,a)=>i+this.xy[2*a+r],0)/(s.length||1)+.01);return Object.assign(Object.create(this),
{paper:e,ids:[...this.ids,st],names:[...this.names??this.ids.map(()=>""),e.title],places:new Map(this.places).set(st,this.ids.length),labels:Int32Array.from([...this.labels,-1]),xy:Float32Array.from([...this.xy,...o]),total:this.total+1})}wordsOf(t){return this.isNew(t)?this.paper.words:Array.from(this.words.subarray(this.wordOffsets[t],this.wordOffsets[t+1]),e=>this.vocabulary[e])}label(t){let e=this.isSparse?this.wordsOf(t).slice(0,3):[];return this.names?.[t]||!e.length?this.names?.[t]||this.
ids[t]:`${this.noun[0].toUpperCase()}${this.noun.slice(1)} ${this.ids[t]}: ${e.join(", ")}`}colour(t){return this.palette.at(this.labels[t])}className(t){return this.classes[this.labels[t]]??"unlabelled"}tag(t){return{id:this.ids[t],name:this.label(t),label:this.className(t),colour:this.colour(t)}}relation(t,e){let{citing:s,cited:o}=this;if(!s.length||t===e)return"";let r=this.paper?Object.getPrototypeOf(this):this,i=(c,h)=>c*r.ids.length+h;r.citations??=new Set(Array.from(s,(c,h)=>i(c,o[h])));let a=(c,h)=>this.
isNew(c)||!this.isNew(h)&&r.citations.has(i(c,h));return a(t,e)?a(e,t)?"cite each other":"cites it":a(e,t)?"cited by it":""}};var Dn={elu:n=>n>0?n:Math.expm1(n),relu:n=>Math.max(n,0)};function Ls({norm:n,activation:t,residual:e,initial_residual:s},o,r,i){let{input:a,initial:c,moments:h}=r,l=o,d=(f,p)=>{l=l.map(p),i?.(f,l)};if(h){let f=Math.sqrt(l.length/(h.variance+1e-5));d("PairNorm",(p,m)=>(p-h.mean[m])*f)}if(n==="layer"){let f=l.reduce((m,g)=>m+g,0)/l.length,p=l.reduce((m,g)=>m+(g-f)**2,0)/l.length;d("LayerNorm",m=>(m-f)/Math.sqrt(p+1e-5))}if(d(t==="elu"?"ELU":"ReLU",Dn[t]),a&&e&&d("+ input",(f,p)=>f+a[p]),c&&s){let f=`\
\xD7 ${Number((1-s).toPrecision(6))} + ${s} \xD7 first layer`;d(f,(p,m)=>p+s*(c[m]-p))}return l}var Tc=.2,wr=3,yr=1e-12,Cs=n=>n>0?1:Tc,Ns=n=>Cs(n)*n,ue=(n,t)=>t.map(e=>n*e),_r={gat:{score:({z:n,channels:t},{a_source:e,a_target:s},o,r,i)=>Ns(mt(s,i,n,o,t)+mt(e,i,n,r,t)),split({z:n,zTarget:t,a_source:e,a_target:s}){let o=Cs(se(s,t)+se(e,n));return[ue(o,e),ue(o,s)]},numbers({z:n,zTarget:t,a_source:e,a_target:s}){let[o,r]=[se(s,t),se(e,n)];return{target:o,source:r,inner:o+r,slope:String(Cs(o+r))}}},gatv2:{score({z:n,zTarget:t,channels:e},{a:s},o,r,i){let a=0;for(let c=0;c<e;c++)a+=s[i+c]*Ns(t[o+
c]+n[r+c]);return a},split({z:n,zTarget:t,a:e}){let s=e.map((o,r)=>o*Cs(t[r]+n[r]));return[s,s]},terms:({z:n,zTarget:t,a:e})=>({headings:["a","W\u2032h\u1D62 + Wh\u2C7C","LeakyReLU","product"],rows:e.map((s,o)=>{let r=t[o]+n[o];return[s,r,Ns(r),s*Ns(r)]})})},cosine:{score({z:n,channels:t},e,s,o){let[r,i]=[Math.sqrt(mt(n,s,n,s,t)),Math.sqrt(mt(n,o,n,o,t))];return Math.min(r,i)>yr?wr*mt(n,s,n,o,t)/(r*i):0},split({z:n,zTarget:t}){let[e,s]=[Math.hypot(...t),Math.hypot(...n)],o=Math.min(e,s)>yr?wr/2/
(e*s):0;return[ue(o,t),ue(o,n)]},numbers:({z:n,zTarget:t})=>({dot:se(n,t),"length-i":Math.hypot(...t),"length-j":Math.hypot(...n)})},dot:{score:({z:n,zTarget:t,channels:e},s,o,r)=>mt(t,o,n,r,e)/Math.sqrt(e),split:({z:n,zTarget:t})=>[ue(.5/Math.sqrt(n.length),t),ue(.5/Math.sqrt(n.length),n)],numbers:({z:n,zTarget:t})=>({dot:se(n,t),channels:String(n.length)})},uniform:{score:()=>0},gcn:{score:null}};function Xt(n){if(!Object.hasOwn(_r,n))throw new Error(`The page has no scoring "${n}". Add it to \
scorings.js.`);return _r[n]}var Ec=3,Lc=64,Is=(n,t)=>Math.hypot(...n)/(Math.hypot(...n)+Math.hypot(...t)||1),Fn=new Float64Array(0);function vr(n){return Fn.length!==n&&(Fn=new Float64Array(n)),Fn.fill(0)}function We({columns:n,values:t},e,s){let o=s.length,r=vr(o),i=0;for(;!n&&i+4<=t.length;i+=4){let[a,c,h,l]=[t[i],t[i+1],t[i+2],t[i+3]];for(let d=0,f=i*o;d<o;d++,f++)r[d]+=a*e[f]+c*e[f+o]+h*e[f+2*o]+l*e[f+3*o]}for(;i<t.length;i++){let a=t[i],c=(n?n[i]:i)*o;for(let h=0;h<o;h++)r[h]+=a*e[c+h]}for(let a=0;a<o;a++)s[a]+=r[a];return s}
function Hn({heads:n,scores:t,kept:e,weights:s},o,r,i,a,c){let h=-1/0;for(let d=o;d<r;d++)h=Math.max(h,t[d*n+i]),e[d*n+i]=r-o<=a;if(r-o>a){let d=Array.from({length:r-o},(f,p)=>(o+p)*n+i);for(let f of d.sort((p,m)=>t[m]-t[p]||p-m).slice(0,a))e[f]=1}let l=0;for(let d=o*n+i;d<r*n;d+=n)(e[d]||!c)&&(l+=Math.exp(t[d]-h));for(let d=o*n+i;d<r*n;d+=n)s[d]=e[d]?Math.exp(t[d]-h)/l:0}var Nt=class{constructor(t,e,s){Object.assign(this,t,{features:s});let o=r=>e[`${r}.w`]&&{w:e[`${r}.w`],bias:e[`${r}.bias`]};
[this.first,this.last]=[o("first"),o("last")],this.score=Xt(t.scoring).score,this.parameters=t.layers.map(()=>({}));for(let[r,i]of Object.entries(e)){let[a,c,h]=r.split(".");a==="layers"&&(this.parameters[c][h]=i)}this.isLazy=this.layers.length<=Ec&&this.norm!=="pair"}row(t){let{offsets:e,columns:s,values:o}=this.features,r=s.subarray(e[t],e[t+1]);return{columns:r,values:o?.subarray(e[t],e[t+1])??new Float32Array(r.length).fill(1)}}scaled({columns:t,values:e}){let{by_row:s,shift:o,scale:r}=this.
scaling;if(s){let a=e.reduce((c,h)=>c+Math.abs(h),0)||1;return{columns:t,values:e.map(c=>c/a)}}if(!o)return{columns:t,values:r?e.map((a,c)=>a*r[t[c]]):e};let i=new Float64Array(o.length);return t.forEach((a,c)=>i[a]=e[c]),{columns:Int32Array.from(i.keys()),values:i.map((a,c)=>(a-o[c])*r[c])}}},Ct=class{constructor(t,e,{k:s=1/0,rows:o=new Map,droppedHeads:r=new Set}){Object.assign(this,{network:t,edges:e,k:s,rows:o,droppedHeads:r,size:e.offsets.length-1,layers:[]})}layer(t){return this.layers[t-1]??=
this.allocate(t)}allocate(t){let{network:e,size:s}=this,{heads:o,channels:r,concat:i}=e.layers[t-1],{w_target:a,w_root:c}=e.parameters[t-1],h=p=>new Float32Array(s*p),l=this.edges.source.length*o,d=i?o*r:r,f=(p=h(o*r))=>({z:p,zTarget:a?h(o*r):p,root:c&&h(d),isProjected:new Uint8Array(s)});return{heads:o,channels:r,width:d,concat:i,...t===1&&!this.rows.size?e.firstMessages??=f():f(),scores:e.score&&new Float32Array(l),kept:new Uint8Array(l),weights:new Float32Array(l),summed:h(d),hidden:h(d),isAttended:new Uint8Array(
s),isFinished:new Uint8Array(s)}}*complete(){for(let t=1;t<=this.network.layers.length;t++){for(let e of[this.attention,this.hidden])for(let s=0;s<this.size;s++)e.call(this,t,s),s%Lc===0&&(yield);yield t}}logits(t){let{last:e,layers:s}=this.network,o=this.hidden(s.length,t);return e?We({values:o},e.w,e.bias.slice()):o}features(t){return this.network.scaled(this.rows.get(t)??this.network.row(t))}input(t,e){let{first:s,activation:o}=this.network;return t>1?this.hidden(t-1,e):s&&We(this.features(e),
s.w,s.bias.slice()).map(Dn[o])}projectNode(t,e){let{z:s,zTarget:o,root:r,isProjected:i,heads:a,channels:c,width:h}=this.layer(t);if(i[e])return;let{w:l,w_target:d,w_root:f}=this.network.parameters[t-1],p=this.input(t,e),m=p?{values:p}:this.features(e),g=[e*a*c,(e+1)*a*c];We(m,l,s.subarray(...g)),d&&We(m,d,o.subarray(...g)),r&&We(m,f,r.subarray(e*h,(e+1)*h)),i[e]=1}attention(t,e){let s=this.layer(t);if(s.isAttended[e])return s;let{source:o,offsets:r}=this.edges,{heads:i,channels:a,scores:c,kept:h,
weights:l}=s,{renormalize:d,score_clip:f,score:p}=this.network,[m,g,$]=[r[e],r[e+1],f??1/0],_=this.network.parameters[t-1];this.projectNode(t,e);for(let w=m;w<g;w++)this.projectNode(t,o[w]);for(let w=0;w<i;w++){for(let y=m;y<g;y++)if(c){let[v,S]=[(e*i+w)*a,(o[y]*i+w)*a];c[y*i+w]=Math.min(Math.max(p(s,_,v,S,w*a),-$),$)}else{let v=(g-m)*(r[o[y]+1]-r[o[y]]);l[y*i+w]=v?1/Math.sqrt(v):0,h[y*i+w]=1}if(c&&Hn(s,m,g,w,this.k,d),c&&this.network.skipsSoftmax)for(let y=m*i+w;y<g*i;y+=i)l[y]=h[y]&&Math.exp(c[y]);
if(!(!this.droppedHeads.size||!this.droppedHeads.has(`${t},${w+1}`)))for(let y=m;y<g;y++)l[y*i+w]=h[y*i+w]=0}return this.aggregate(s,_,e),s.isAttended[e]=1,s}pairScores(t,e,s){let[o,{score:r,score_clip:i,parameters:a}]=[this.layer(t),this.network],[{heads:c,channels:h},l]=[o,i??1/0];for(let d of[e,s])this.projectNode(t,d);return Array.from({length:c},(d,f)=>{let[p,m]=[s,e].map(g=>(g*c+f)*h);return Math.min(Math.max(r(o,a[t-1],p,m,f*h),-l),l)})}aggregate({heads:t,channels:e,width:s,concat:o,z:r,root:i,
weights:a,summed:c},{bias:h},l){let{source:d,offsets:f}=this.edges,p=vr(s);h&&p.set(h);for(let m=f[l];m<f[l+1];m++)for(let g=0;g<t;g++){let $=a[m*t+g]/(o?1:t),_=(d[m]*t+g)*e,w=o?g*e:0;if($)for(let y=0;y<e;y++)p[w+y]+=$*r[_+y]}if(i)for(let m=0;m<s;m++)p[m]+=i[l*s+m];c.set(p,l*s)}aggregated(t,e,s){let{heads:o,channels:r,z:i,weights:a}=this.attention(t,e),{source:c,offsets:h}=this.edges,l=new Array(r).fill(0);for(let d=h[e];d<h[e+1];d++){let f=(c[d]*o+s)*r;for(let p=0;p<r;p++)l[p]+=a[d*o+s]*i[f+p]}
return l}rootShares(t,e){let[s,o]=[this.rootWeightShares(t,e),this.residualShares(t,e)];return s&&o?o.map((r,i)=>r+(1-r)*s[i]):s??o}residualShares(t,e){let{residual:s,initial_residual:o,layers:r,first:i}=this.network,a=(s||o)&&r[t-1].concat&&this.input(t,e);if(!a)return;let c=(i?this.input(1,e):this.hidden(1,e)).map($=>o*$),h=this.hidden(t,e).map(($,_)=>$-c[_]),l=a.map($=>(1-o)*s*$),d=h.map(($,_)=>$-l[_]),{heads:f,channels:p,width:m}=this.layer(t);return[[0,m],...Array.from({length:f},($,_)=>[_*
p,(_+1)*p])].map($=>{let _=(w,y)=>Is(w.subarray(...$),y.subarray(...$));return 1-(1-_(c,h))*(1-_(l,d))})}rootWeightShares(t,e){let{heads:s,channels:o,width:r,root:i}=this.attention(t,e);if(!i)return;let a=i.subarray(e*r,(e+1)*r),c=Array.from({length:s},(l,d)=>this.aggregated(t,e,d));if(!this.network.layers[t-1].concat)return[xs(c),...c].map(l=>Is(a,l));let h=l=>a.subarray(l*o,(l+1)*o);return[Is(a,c.flat()),...c.map((l,d)=>Is(h(d),l))]}hidden(t,e){let{hidden:s,width:o,concat:r,isFinished:i}=this.
layer(t),a=s.subarray(e*o,(e+1)*o);if(i[e])return a;let c=this.attention(t,e).summed.subarray(e*o,(e+1)*o);return a.set(r?Ls(this.network,c,this.surroundings(t,e)):c),i[e]=1,a}surroundings(t,e){let{norm:s,residual:o,initial_residual:r,first:i}=this.network;if(!this.layer(t).concat)return{};let a=(o||r)&&this.input(t,e);return{input:a,initial:a&&r&&(i?this.input(1,e):this.hidden(1,e)),moments:s==="pair"&&(this.layer(t).moments??=this.moments(t))}}moments(t){let{summed:e,width:s}=this.layer(t);for(let i=0;i<
this.size;i++)this.attention(t,i);let o=new Float64Array(s);for(let i=0;i<e.length;i++)o[i%s]+=e[i]/this.size;let r=0;for(let i=0;i<e.length;i++)r+=(e[i]-o[i%s])**2;return{mean:o,variance:r/this.size}}};var Nc=4;function vt({heads:n,scores:t,weights:e,kept:s},o,r){let[i,a]=r==="mean"?[o*n,(o+1)*n]:[o*n+r-1,o*n+r],c={weight:0,score:t?0:NaN,isKept:!1};for(let h=i;h<a;h++)c.weight+=e[h]/(a-i),c.isKept||=s[h]>0,t&&(c.score+=t[h]/(a-i));return c}var Ps=class{likeliest(){return[]}rootShares(t,e){let{rootShares:s,heads:o}=this.attention(t,e);return s?.subarray(e*(o+1),(e+1)*(o+1))}*complete(){}*accuracy(){let[t,e]=[0,0];for(let s=0;s<this.split.length;s++)this.split[s]===jt&&(t+=this.likeliest(s)[0]?.[0]===
this.nodes.labels[s],e++%16===0&&(yield));return t/e}},Rs=class extends Ps{constructor(t,e,s){super();let{network:o,edges:r,outcome:i,facts:a}=t,c=e.paper&&a.canWrite?t.nodes.withPaper(e):t.nodes,h=e.droppedHeads(a.edited.dropped_heads),l=e.rows(o,c);Object.assign(this,{network:o,nodes:c,edits:e,droppedHeads:h,k:s,split:i.split,edges:e.edges(r,c,o),isWhole:!1}),this.pass=new Ct(o,this.edges,{k:s,rows:l,droppedHeads:h})}get isReady(){return this.network.isLazy||this.isWhole}*complete(){yield*this.
pass.complete(),this.isWhole=!0}attention(t,e){return this.pass.attention(t,e)}rootShares(t,e){return this.pass.rootShares(t,e)}likeliest(t){let e=this.pass.logits(t),s=Math.max(...e),o=Array.from(e,i=>Math.exp(i-s)),r=o.reduce((i,a)=>i+a);return o.map((i,a)=>[a,i/r]).sort((i,a)=>a[1]-i[1])}},Wn=class extends Ps{constructor(t,e){super();let{nodes:s,edges:o,outcome:r}=t;Object.assign(this,{runner:t,nodes:s,edges:o,k:e,droppedHeads:new Set(t.facts.edited.dropped_heads.map(String)),outcome:e===void 0?
r:null,split:r.split,isReady:!0,isWhole:!0,cut:[]})}attention(t){let e=this.runner.stage.part(this.runner.parts.layers[t-1]);return this.k===void 0||!e.scores?e:this.cut[t]??=this.cutToK(e,t)}cutToK(t,e){let{heads:s}=t,{wasTrainedHere:o,renormalize:r}=this.runner.facts,i={...t,kept:new Uint8Array(t.kept.length),weights:new Float32Array(t.weights.length)},{offsets:a}=this.edges;for(let c=0;c+1<a.length;c++)for(let h=0;h<s;h++){if(this.droppedHeads.has(`${e},${h+1}`)||(Hn(i,a[c],a[c+1],h,this.k,r),
o))continue;let l=Array.from({length:a[c+1]-a[c]},(p,m)=>(a[c]+m)*s+h);for(let p of l)i.kept[p]&=t.kept[p];let d=p=>p.reduce((m,g)=>m+t.weights[g],0),f=d(l)/(d(l.filter(p=>i.kept[p]))||1);for(let p of l)i.weights[p]=i.kept[p]*t.weights[p]*f}return i}likeliest(t){let{width:e=0,likeliest:s,probabilities:o}=this.outcome??{};return Array.from({length:e},(r,i)=>[s[t*e+i],o[t*e+i]])}},me=class n{static of(t,{parts:e,facts:s}){if([e.graph,e.edges,e.outcome,e.parameters,e.features].filter(Boolean).map(i=>t.
part(i)).includes(void 0))return;let r=t.part(e.outcome);return Object.assign(r.runner??=new n(t,e,s),{parts:e,facts:s})}constructor(t,e,s){let[o,r,i]=[e.graph,e.edges,e.outcome].map(a=>t.part(a));yt(r),Object.assign(this,{stage:t,nodes:et.of(o),edges:r,outcome:i,traces:new Map}),e.parameters&&(this.network=new Nt(s.network,t.part(e.parameters),t.part(e.features)))}get ownK(){return this.facts.k??1/0}get isAsTrained(){return this.facts.k===this.facts.trainedK&&!Object.values(this.facts.edited).some(
t=>t.length??t)}get base(){return this.network&&this.trace(new wt([]),this.ownK)}trace(t,e){if(this.network)return this.kept(`${t.change} ${e}`,()=>new Rs(this,t,e));let s=this.facts.cutsToK&&(this.facts.wasTrainedHere?e!==this.ownK:e<this.ownK);return this.kept(String(s&&e),()=>new Wn(this,s?e:void 0))}*once(t,e){let s=new Rs(this,t,e);return yield*s.isReady?[void 0]:s.complete(),s}kept(t,e){let s=this.traces.get(t)??Object.assign(e(),{key:`${this.parts.outcome} ${t}`});return this.traces.delete(
t),this.traces.set(t,s),this.traces.size>Nc&&this.traces.delete(this.traces.keys().next().value),s}name({k:t,edges:e,nodes:s,pass:o,droppedHeads:r}){let{name:i,trainedK:a,edited:c}=this.facts,h=[i],l=t??this.ownK;this.facts.hasScores&&l!==(a??1/0)&&h.push(`K=${l<1/0?l:"all"} after training`);let d=(m,g)=>this.network.direction!=="both"||m<=g,f=m=>m.source.filter((g,$)=>m.added[$]===In&&d(g,m.target[$])).length,p=[[c.cut_links+(e.cut?.filter(({source:m,target:g})=>d(m,g)).length??0),m=>`${D(m,"li\
nk")} cut`],[c.added_links+(e===this.edges?0:f(e)-f(this.edges)),m=>`${D(m,"link")} added`],[c.changed_nodes+(o?this.changedNodes(o,s):0),m=>`features of ${D(m,"node")} changed`],[c.added_nodes+ +(s!==this.nodes),m=>`${D(m,"node")} added`],[r.size,m=>`${D(m,"head")} off`]];return h.push(...p.filter(([m])=>m).map(([m,g])=>g(m))),h.join(", ")}changedNodes({rows:t},e){return[...t].filter(([s,{columns:o}])=>!e.isNew(s)&&String(o)!==String(this.network.row(s).columns)).length}};var[Be,Bn,Cc]=[12,4,40];function br(n){let t=Math.ceil(n/2);return Array.from({length:n},(e,s)=>{let[o,r,i]=s<t?[1,s,t]:[-1,n-1-s,n-t],a=(2*r+1)/i-1;return[o*Math.sqrt(1-.6*a**2),a]})}var Bt=class n{constructor(t,e,s,o){let{nodes:r,edges:i}=t;Object.assign(this,{trace:t,nodes:r,node:e,layer:s,head:o,attention:t.attention(s,e)});let a=Array.from({length:i.offsets[e+1]-i.offsets[e]},(c,h)=>i.offsets[e]+h);this.all=a.filter(c=>this.attention.present?.[c]??!0).map(c=>({row:c,source:i.source[c],isLoop:i.
source[c]===e,origin:i.added[c],...vt(this.attention,c,o)})).sort((c,h)=>h.weight-c.weight||c.source-h.source),this.kept=this.all.filter(c=>c.isKept),this.cut=(i.cut??[]).filter(({target:c})=>c===e).map(({source:c})=>({source:c,isLoop:c===e,weight:0,isCut:!0})),this.uniform=1/this.all.length,this.total=this.all.reduce((c,h)=>c+h.weight,0)}get root(){return this.trace.rootShares(this.layer,this.node)?.[this.head==="mean"?0:this.head]??null}get headsOff(){let{trace:t,layer:e,head:s}=this,o=s==="me\
an"?Array.from({length:this.attention.heads},(i,a)=>a+1):[s],r=o.filter(i=>t.droppedHeads.has(`${e},${i}`));return r.length===o.length?"all":r.length?"some":""}get isOff(){return this.headsOff==="all"}get notKept(){return this.isOff?"off":"dropped"}from(t){return[...this.all,...this.cut].find(e=>this.nodes.ids[e.source]===t)}chosen(t){return this.from(t)??this.all.find(e=>!e.isLoop)??this.all[0]}inStillOrder(t){let{labels:e}=this.nodes,s=o=>e[o.source]!==e[this.node];return t.toSorted((o,r)=>r.isLoop-
o.isLoop||s(o)-s(r)||e[o.source]-e[r.source]||o.source-r.source)}describe(t,e,s=[]){let o=h=>!!(h===e||h.isCut||s.includes(h.source)),r=[...this.all,...this.cut].filter(h=>!h.isLoop).sort((h,l)=>o(l)-o(h)),i=r.slice(Be).filter(h=>!h.isCut).sort((h,l)=>h.source-l.source),a=[...this.all,...this.cut].find(h=>h.isLoop),c=1+Math.floor(i.length/Cc);return{target:this.nodes.tag(this.node),loop:a?this.arrow(a,1):null,arrows:this.inStillOrder(r.slice(0,Be)).map(h=>this.arrow(h,t)),fringe:{count:i.length,
kept:i.filter(h=>h.isKept).length,weight:i.reduce((h,l)=>h+l.weight,0),colours:i.filter((h,l)=>l%c===0).map(h=>this.nodes.colour(h.source))},uniform:this.all.length&&this.attention.scores?this.uniform:null,total:this.total,root:this.root,heads_off:this.headsOff}}arrow({source:t,weight:e,isKept:s,isCut:o,origin:r},i){return{source:this.nodes.tag(t),weight:e,status:o?"absent":s?"kept":"dropped",origin:r?r===ot?"false":"added":"",relation:this.nodes.relation(t,this.node),further:i===2&&!o&&this.trace.
edges.isComplete[t]?this.secondHop(t):[]}}secondHop(t){let e=new n(this.trace,t,this.layer,this.head);return e.all.filter(o=>!o.isLoop&&o.source!==this.node).slice(0,Bn).sort((o,r)=>o.source-r.source).map(o=>e.arrow(o,1))}};function J(n,t,e={}){return It(t.appendChild(document.createElementNS("http://www.w3.org/2000/svg",n)),e)}function It(n,t){for(let[e,s]of Object.entries(t))n.setAttribute(e,typeof s=="number"?s.toFixed(1):s);return n}function Ds({line:n,head:t},[e,s],o,[r,i],a,c){let h=Math.hypot(r-e,i-s)||1,[l,d]=[(r-e)/h,(i-s)/h],f=w=>[r-l*w,i-d*w],p=Math.min(6+1.1*c,h/3),[m,g,$]=[f(a+2),f(a+2+p),3+.75*c];It(n,{x1:e+l*o,y1:s+d*o,x2:g[0]+l,y2:g[1]+d,"stroke-width":c});let _=[m,[g[0]-d*$,g[1]+l*$],[g[0]+d*$,g[1]-
l*$]];t.setAttribute("points",_.map(w=>w.map(y=>y.toFixed(1))).join(" "))}function Un(n,{x:t,y:e,radius:s},o){let r=Math.min(o,.55*s),[i,a]=[Math.cos(.3),Math.sin(.3)],[c,h]=[.5*s+.9*r,6+1.1*r],l=e-.9*s-2-h*i,[d,f]=[t-c*i,t+c*i];n.loop.setAttribute("d",`M${t-.2*s} ${e-.6*s}L${d} ${l}A${c} ${c} 0 1 1 ${f} ${l}`),It(n.loop,{"stroke-width":r});let p=m=>[f-m*a,l+m*i];return Ds(n,p(-3*h),0,p(h-1),-2,r),It(n.line,{x1:t,y1:e,x2:t,y2:e}),e-l+c*(1+a)+r/2}var Ic=5,Fs=class{constructor(t,e,{wheel:s,onLink:o}){Object.assign(this,{picture:t,onLink:o,fingers:new Map});let r=(i,a,c)=>t.frame.addEventListener(i,a,{signal:e,...c});r("pointerdown",i=>this.press(i)),r("pointermove",i=>this.drag(i)),r("pointerup",i=>this.release(i)),r("pointercancel",i=>this.release(i)),r("click",i=>this.hasDragged&&i.stopPropagation(),{capture:!0}),r("dblclick",i=>{i.target.closest("[data-go]")||(this.reset(),t.update(!0))}),r("wheel",i=>{!s&&!i.ctrlKey||(i.preventDefault(),
this.zoom(Math.exp(-i.deltaY*(i.deltaMode?.05:.002)),this.pointOf(i)))},{passive:!1}),this.reset()}reset(){Object.assign(this,{offsets:new Map,x:0,y:0,scale:1}),this.apply()}offsetOf(t){return this.offsets.get(t)??[0,0]}apply(){let{x:t,y:e,scale:s}=this;this.picture.world.style.transform=t||e||s!==1?`translate(${t}px, ${e}px) scale(${s})`:""}pointOf({clientX:t,clientY:e}){let{left:s,top:o}=this.picture.frame.getBoundingClientRect();return[t-s,e-o]}inWorld([t,e]){return[(t-this.x)/this.scale,(e-this.
y)/this.scale]}zoom(t,[e,s]){let[o,r]=this.inWorld([e,s]);this.scale=Math.min(Math.max(this.scale*t,.6),5),[this.x,this.y]=[e-o*this.scale,s-r*this.scale],this.apply()}press(t){t.button===0&&(this.fingers.set(t.pointerId,this.pointOf(t)),this.hasDragged=this.fingers.size>1,this.held={node:t.target.closest(".node")?.dataset.id,far:this.onLink&&t.target.closest(".far")?.dataset.far,from:this.inWorld(this.pointOf(t))})}drag(t){let[e,s]=[this.fingers.get(t.pointerId),this.pointOf(t)];if(!e)return;let[
o,r]=[s[0]-e[0],s[1]-e[1]];if(this.hasDragged||=Math.hypot(o,r)>Ic,!this.hasDragged)return;this.picture.frame.setPointerCapture(t.pointerId);let i=[...this.fingers.values()].find(l=>l!==e);this.fingers.set(t.pointerId,s);let{node:a,far:c,from:h}=this.held;if(i){let l=([d,f])=>Math.hypot(d-i[0],f-i[1])+1;this.zoom(l(s)/l(e),i)}else if(c){let[l,d]=this.inWorld(s);this.thread?.remove(),this.thread=J("line",this.picture.svg,{class:"thread",x1:h[0],y1:h[1],x2:l,y2:d})}else if(a){let[l,d]=this.offsetOf(
a);this.offsets.set(a,[l+o/this.scale,d+r/this.scale]),this.picture.update(!1)}else[this.x,this.y]=[this.x+o,this.y+r],this.apply()}release(t){if(this.fingers.delete(t.pointerId),!this.thread)return;this.thread.remove(),this.thread=null;let[e,s]=this.inWorld(this.pointOf(t)),o=this.picture.items.get(this.picture.description.target.id).now;Math.hypot(e-o.x,s-o.y)<2*o.radius&&this.onLink(this.held.far)}};var xr=450,Pc=27,Rc=16,Dc=1.9,kr=.6,Fc=.5,Hc=.005;function ge(n,t,e){Object.assign(n.style,{left:`${t.toFixed(1)}px`,top:`${e.toFixed(1)}px`})}var Hs=class{constructor(t,e,s={}){this.root=t,this.frame=O("div",this.root,{className:"frame",role:"img"}),this.world=O("div",this.frame,{className:"world"}),this.svg=J("svg",this.world),[this.fringe,this.edges,this.discs]=["fringe","edges","discs"].map(r=>J("g",this.svg,{class:r}));let o=J("g",this.edges,{class:"root-path"});this.bypass={group:o,loop:J(
"path",o,{class:"shaft"}),line:J("line",o),head:J("polygon",o),label:O("div",this.world,{className:"root-label"})},this.fringeLabel=O("button",this.world,{className:"fringe-label",tabIndex:-1}),this.fringeLabel.dataset.go="list=true&all=true&map=",this.key=O("div",this.root,{className:"key"}),Object.assign(this,{items:new Map,slots:[],gestures:new Fs(this,e,s)}),at(this.frame,e,()=>this.measure()&&this.width&&this.description&&this.update(!1)),e.addEventListener("abort",()=>cancelAnimationFrame(
this.moving))}measure(){let t=[this.width,this.height,this.em].join();return[this.width,this.height]=[this.frame.offsetWidth,this.frame.offsetHeight],this.em=parseFloat(getComputedStyle(this.frame).fontSize),t!==[this.width,this.height,this.em].join()}show(t,e={}){let s=t.target.id===this.description?.target.id,o=!this.description;if(s||this.gestures.reset(),Object.assign(this,{description:t,look:e,slots:this.slotsFor(t,s)}),this.width||this.measure(),!this.width)return;this.update(!o||!!e.enterFrom);
let r=[t.target,...t.arrows.map(({source:i})=>i)].map(({id:i})=>this.items.get(i));this.world.append(...r.flatMap(({title:i,label:a})=>[i,a])),this.discs.append(...r.map(({node:i})=>i))}slotsFor({arrows:t},e){let s=t.map(({source:r})=>r.id);if(!e||s.length<Be||this.slots.length<Be)return s;let o=s.filter(r=>!this.slots.includes(r));return this.slots.map(r=>s.includes(r)?r:o.shift())}geometry(){let{em:t,description:e}=this,[s,o]=[this.width,this.height].map(g=>Math.max(g,8*t)),r=s>=Pc*t,i=s<Rc*t,
a=e.fringe.count?1.7*t:0,c=Math.max(Math.ceil(e.arrows.length/2),1),h=e.arrows.some(g=>g.further.length)?Math.min(3.4*t,.1*s):0,l=r?Math.min(.23*s,17*t):(i?.8:.2)*t,d=Math.min((r?.95:.8)*t,(o-a)/c/(i?4:2.3)),f=s/2-l-d-h,p=Math.min((o-a)/2-(i?.6*t:2),Math.max(1.6*f,1.9*c*t)),m=Math.floor(2*p/c/(1.12*t));return{hasTitles:r,isTight:i,radius:d,further:h,reachX:f,reachY:p,lines:m,rowHeight:2*p/c,x:s/2,y:(o-a)/2,core:Math.min(1.5*t,.22*f)}}update(t){let{description:e,look:s,items:o}=this,r=this.shape=
this.geometry(),i=br(this.slots.length),a=new Set(o.keys()),c=(h,l,d)=>{let[f,p]=d<0?[0,0]:i[d],[m,g]=this.gestures.offsetOf(h.id),$={x:r.x+f*r.reachX+m,y:r.y+p*r.reachY+g,radius:d<0?r.core:r.radius,width:this.widthOf(l)},_=s.enterFrom?.(h.id)??(o.has(h.id)?null:o.get(e.target.id)?.start),w=o.get(h.id)??this.build(h.id,$);Object.assign(w,{goal:$,arrow:l,slot:d,side:Math.sign(f),start:_?{...w.now,..._,radius:3,width:1}:w.now}),this.dress(w,h),a.delete(h.id)};c(e.target,e.loop,-1);for(let h of e.arrows)
c(h.source,h,this.slots.indexOf(h.source.id));for(let h of a){for(let l of["edge","node","title","label"])o.get(h)[l].remove();o.delete(h)}this.frame.ariaLabel=`The neighbourhood of ${e.target.name}. The list has the same numbers.`,this.root.classList.toggle("numbered",!r.hasTitles),this.root.classList.toggle("masked",!!s.isHidden),this.writeFringe(),this.listTitles(),this.move(t)}get notKept(){return this.description.heads_off==="all"?"off":"dropped"}widthOf(t){if(this.look.isHidden)return 2;let e=Dc*
this.em*(this.shape.hasTitles?1:.6);return t?.status==="kept"?1.2+Math.min(t.weight,1.5)*e:1.2}build(t,e){let[s,o]=[J("g",this.edges),J("g",this.discs)],r={id:t,now:e,edge:s,node:o,further:J("g",s),loop:J("path",s,{class:"shaft"}),reach:J("line",s,{class:"reach"}),line:J("line",s,{class:"shaft"}),head:J("polygon",s),disc:J("circle",o),letter:J("text",o,{dy:"0.35em"}),tip:J("title",o),title:O("div",this.world),label:O("div",this.world)};for(let i of[s,o,r.title,r.label])i.dataset.id=t;return this.
items.set(t,r),r}dress(t,e){let{arrow:s,slot:o,side:r}=t,{hasTitles:i,lines:a}=this.shape,{chosen:c,isHidden:h}=this.look,[l,d]=[o<0,!!s&&e.id===c&&!h],f=h&&s?.status==="dropped"?"kept":s?.status??"none",p=`${f} ${l?"target":"source"} ${d?"chosen":""}`;t.edge.setAttribute("class",`arrow ${p}`),t.node.setAttribute("class",`node ${p}`),t.disc.style.color=e.colour,t.letter.textContent=l?"i":i?d?"j":"":o+1,t.tip.textContent=`${e.name} (${e.label})`,t.node.dataset.go=N(l?{source:e.id}:{node:e.id,source:""});
for(let m of[t.edge,t.title,t.label])m.dataset.go=`${N({source:e.id})}&${this.look.opens??""}`;t.title.className=`name ${p} ${r<0?"left":"right"}`,t.title.hidden=l||!i,t.title.hidden||this.writeTitle(t.title,s,a),t.label.className=`pill ${p}`,t.label.hidden=!s,s&&this.writeLabel(t.label,s,f,d),t.further.replaceChildren(),t.far=(l?[]:s.further).map(m=>this.buildFar(t,m))}writeTitle(t,{source:e,origin:s,relation:o},r){t.replaceChildren();let i=s?r>1:r>2&&!!o,a=O("div",t,{className:"text",title:e.name});
a.style.setProperty("-webkit-line-clamp",Math.max(Math.min(r-i,3),1));let c=i?O("div",t,{className:"note"}):a;s?O("b",c,{className:s,textContent:s==="false"?"\u2715 false ":"+ added "}):i&&c.append(o),a.append(e.name)}writeLabel(t,{source:e,weight:s,origin:o},r,i){let{isHidden:a,before:c,cut:h}=this.look;t.replaceChildren();let l=r==="kept"?a?"?":A(s):r==="absent"&&h?"cut":"";o==="false"&&!this.shape.hasTitles&&!this.shape.isTight&&O("b",t,{className:"false",textContent:"\u2715",title:"A false l\
ink"}),O("span",t,{className:"weight",textContent:l});let d=c&&r==="kept"&&!a?s-(c.get(e.id)??0):0;if(this.shape.hasTitles&&Math.abs(d)>=Hc&&O("small",t,{className:"change",textContent:$t(d,2)}),!h||!(i||r==="absent"))return;let[f,p]=r==="absent"?["\u21BA","Restore this edge"]:["\u2702","Cut this edge"];O("button",t,{className:"scissors unsaved",textContent:f,title:p,ariaLabel:p}).dataset.go=h(e.id)}buildFar(t,{source:e,weight:s,status:o}){let r=J("g",t.further,{class:`arrow far ${o}`}),i={line:J(
"line",r,{class:"shaft"}),head:J("polygon",r),disc:J("circle",r),weight:s};return i.disc.style.fill=e.colour,J("title",r).textContent=`${e.name}: ${o==="kept"?A(s):this.notKept}`,Object.assign(r.dataset,{go:N({node:t.id,source:e.id}),far:e.id}),i}writeFringe(){let{count:t,kept:e,weight:s,colours:o}=this.description.fringe,{x:r,y:i,reachX:a,reachY:c,core:h,isTight:l}=this.shape;this.fringe.replaceChildren(),o.forEach((f,p)=>{let m=o.length>1?2*p/(o.length-1)-1:0,g=[r+.2*a*m,i+c*(.97-.05*(p%3))];J(
"line",this.fringe,{x1:r+.3*h*m,y1:i+h,x2:g[0],y2:g[1],class:e||this.look.isHidden?"":"dropped"}),J("circle",this.fringe,{cx:g[0],cy:g[1],r:2.5}).style.fill=f});let d=e?`${l?"sum":"together"} ${A(s)}`:`all ${this.notKept}`;Object.assign(this.fringeLabel,{hidden:!t,textContent:`${t.toLocaleString("en-US")} more${this.look.isHidden?"":`, ${d}`}`}),ge(this.fringeLabel,r,i+c+(l?1.5:.85)*this.em)}listTitles(){let t=this.look.key??this.key;if(this.key.hidden=!0,!!t){t.replaceChildren(),t.hidden=this.shape.
hasTitles;for(let[e,s]of t.hidden?[]:this.slots.entries()){let{arrow:o}=this.items.get(s),r=O("button",t,{className:s===this.look.chosen?"chosen":"",title:o.source.name});r.dataset.go=N({source:s}),O("b",r,{textContent:e+1}).style.background=o.source.colour,o.origin==="false"&&O("span",r,{className:"false",textContent:"\u2715 false "}),r.append(o.source.name)}}}leave(t){for(let e of this.items.values())Object.assign(e,{start:e.now,goal:{...e.now,...t(e.id),radius:3,width:1}});this.shape&&this.move(
!0)}move(t){cancelAnimationFrame(this.moving);let e=[...this.items.values()],s=e.some(({start:a,goal:c})=>Math.hypot(a.x-c.x,a.y-c.y)>1),o=!t||Mt()?0:s?xr:xr/2,r=performance.now(),i=()=>{let a=o?Math.min((performance.now()-r)/o,1):1,c=1-(1-a)**3;for(let h of e)h.now=Object.fromEntries(Object.entries(h.goal).map(([l,d])=>[l,h.start[l]+(d-h.start[l])*c]));for(let h of e)this.lay(h);this.root.dataset.still=a===1,a<1&&(this.moving=requestAnimationFrame(i))};i()}lay(t){let{x:e,y:s,radius:o,width:r}=t.
now,i=this.items.get(this.description.target.id).now;if(It(t.disc,{cx:e,cy:s,r:o}),It(t.letter,{x:e,y:s}),t.slot<0)return this.layLoops(t);t.loop.removeAttribute("d"),Ds(t,[e,s],o,[i.x,i.y],i.radius,r),It(t.reach,{x1:e,y1:s,x2:i.x,y2:i.y});let{further:a,rowHeight:c,isTight:h}=this.shape;h?ge(t.label,e,s+(s>i.y+1?1:-1)*(o+.6*this.em)):ge(t.label,i.x+(e-i.x)*kr,i.y+(s-i.y)*kr);let l=o+a+.4*this.em;ge(t.title,e+t.side*l,s),t.title.style.width=`${Math.max((t.side<0?t.goal.x:this.width-t.goal.x)-l-4,
5*this.em)}px`,t.far.forEach((d,f)=>{let p=[e+t.side*(o+a-5),s+(f-(t.far.length-1)/2)*Math.min(c/4.4,this.em)];It(d.disc,{cx:p[0],cy:p[1],r:Math.min(c/10,5.5)}),Ds(d,p,3,[e,s],o,.8+5*Math.min(this.look.isHidden?0:d.weight,1))})}layLoops(t){let{x:e,y:s,width:o}=t.now,[{bypass:r,em:i},{root:a}]=[this,this.description];if(It(t.reach,{x1:e,y1:s,x2:e,y2:s}),ge(t.label,e,Math.max(s-Un(t,t.now,o)-.85*i,.8*i)),r.label.hidden=a===null,r.group.style.display=a===null?"none":"",a===null)return;r.group.setAttribute(
"transform",`matrix(1 0 0 -1 0 ${2*s})`),r.label.textContent=`root ${this.look.isHidden?"?":z(a,0)}`;let c=Un(r,t.now,this.widthOf({status:"kept",weight:Fc*a}));ge(r.label,e,Math.min(s+c+.85*i,this.height-.8*i))}};function Pt({version:n,draw:t,wheel:e,onLink:s}){let o=R(s);o.current=s;let r={wheel:e,onLink:s&&(c=>o.current?.(c))},{root:i,drawing:a}=ut((c,h)=>new Hs(c,h,r));return H(()=>{t(a.current)},[n]),u`<div class="picture" ref=${i} />`}function Ws(n,t=n.node){return t===n.node?n.neighbourhood.describe(n.hops,n.chosen):n.neighbourhoodOf(t).describe(n.hops)}function Bs(n){let{nodes:t,chosen:e,isHidden:s,facts:o}=n,r=a=>n.toggleLink(t.places.get(a)),i=o.canEditLinks&&!n.edits.isFull;return{chosen:e&&t.ids[e.
source],isHidden:s,before:n.before?.weights,cut:i&&r}}function Yt({descriptions:n,isHidden:t,note:e,dropped:s="dropped by top-K"}){let o=({arrows:p,loop:m})=>m?[m,...p]:p,r=n.flatMap(o),i=[...n.map(({target:p})=>p),...r.map(({source:p})=>p)],a=new Map(i.map(({label:p,colour:m})=>[p,m])),c=[...new Set(n.map(({uniform:p})=>p).filter(Boolean))],h=n.filter(p=>o(p).some(({status:m})=>m==="dropped")).map(({heads_off:p})=>p==="all"?"its head is switched off":s),l=c.length===1?` (uniform: ${A(c[0])})`:"",
d={edge:c.length?`attention weight \u03B1${l}`:"weight",dashed:[...new Set(h)].join(", or "),root:n.some(({root:p})=>p!==null)&&"root path (a root weight or a residual): its share of the output"},f=r.some(({further:p})=>p.length);return u`
    <p class="legend">
      ${[...a].map(([p,m])=>u`<span><${Q} colour=${m} />${p}</span>`)}
      ${Object.entries(t?{}:d).map(([p,m])=>m&&u`<span><i class=${p} />${m}</span>`)}
      ${f&&u`<span>Small discs: each one's ${Bn} strongest sources, at most</span>`}
      ${e&&u`<span class="faint">${e}</span>`}
    </p>`}var Wc=6,Ue=class n{constructor(t,e,s,o){this.settings=t,this.shape=t.layers[e-1],this.scoring=Xt(t.scoring),this.node=s,this.given=o}static fromPass({pass:t,network:e,edges:s},o,r){let{z:i,zTarget:a,root:c,heads:h,channels:l,width:d}=t.attention(o,r),{w:f,w_target:p,w_root:m,...g}=e.parameters[o-1],$=(w,y,v=h*l)=>w.subarray(y*v,(y+1)*v),{names:_}=e.features;return new n(e,o,r,{...t.surroundings(o,r),z:w=>$(i,w),zTarget:$(a,r),sums:G(h).flatMap(w=>t.aggregated(o,r,w)),root:c&&$(c,r,d),parameters:g,
degree:w=>s.offsets[w+1]-s.offsets[w],features:{of:w=>t.features(w),nameOf:w=>_[w]??`feature ${w}`,matrices:{w:f,w_target:p}}})}static fromPart(t,{members:e,z:s,degrees:o,features:r,...i},a){let c=s.length/e.length,h=(l,d)=>l.subarray(...r.offsets.subarray(e.indexOf(d)).slice(0,2));return new n(t,i.layer,a,{...i,z:l=>e.includes(l)?s.subarray(e.indexOf(l)*c).subarray(0,c):void 0,degree:l=>o[e.indexOf(l)],features:r&&{of:l=>({columns:h(r.columns,l),values:h(r.values,l)}),nameOf:l=>r.names[l],matrices:r.
matrices}})}ofHead(t,e){return G(this.shape.channels,(e-1)*this.shape.channels).map(s=>t[s])}ofOutput(t,e){return this.ofHead(t,this.shape.concat?e:1)}edge(t,e){let{zTarget:s,parameters:o}=this.given,r=this.given.z(t);if(r)return Object.fromEntries(Object.entries({...o,z:r,zTarget:s}).map(([i,a])=>[i,this.ofHead(a,e)]))}steps(t){let{sums:e,root:s,parameters:o}=this.given,{heads:r,concat:i}=this.shape,a=[["sum",this.ofHead(e,t)]],c=(l,d)=>a.push([l,this.ofOutput(d,t)]),h=Float32Array.from(i?e:xs(
G(r,1).map(l=>this.ofHead(e,l))));!i&&r>1&&c(`mean of ${r} heads`,h);for(let[l,d]of Object.entries({"+ bias":o.bias,"+ root weight":s}))d&&c(l,h=h.map((f,p)=>f+d[p]));return i&&Ls(this.settings,h,this.given,c),a}split({source:t},e){let{features:s}=this.given,{heads:o,channels:r}=this.shape,[i,a]=[e==="mean"?G(o,1):[e],o*r],c=[new Float64Array(a),new Float64Array(a)];for(let w of i){let y=this.edge(t,w);if(!s||!y||!this.scoring.split)return;this.scoring.split(y).forEach((v,S)=>c[S].set(v,(w-1)*r))}
let{of:h,nameOf:l,matrices:d}=s,f=(w,y,v)=>{let{columns:S,values:L}=h(w);return G(S.length).filter(T=>L[T]).map(T=>[l(S[T]),L[T]*mt(y,S[T]*a,v,0,a)/i.length])},p=f(t,d.w,c[0]),m=f(this.node,d.w_target??d.w,c[1]);t===this.node&&([p,m]=[p.map(([w,y],v)=>[w,y+m[v][1]]),[]]);let $=p.filter(([w])=>w).sort((w,y)=>Math.abs(y[1])-Math.abs(w[1])).slice(0,Wc),_=w=>j(w.map(([,y])=>y));return{words:$,rest:_(p)-_($),own:_(m),score:_(p)+_(m)}}};var $e=class n{#t;static of(t,e){let s=me.of(t,e);return s&&new n(t,s,e)}constructor(t,e,{parts:s,facts:o}){let r=(d,f)=>{let p=Number(t.value(d));return p>=1&&p<=f?Math.floor(p):void 0};this.stage=t,this.runner=e,this.parts=s,this.facts=o,this.layer=r("layer",o.heads.length)??1,this.heads=o.heads[this.layer-1];let i=t.value("head")==="mean"&&o.takesMean?"mean":o.usualHead;this.head=this.heads===1?1:r("head",this.heads)??i;let a=t.value("k")==="none"?1/0:r("k",1/0),c=o.hasScores&&(e.network||o.cutsToK);
this.k=c&&a||e.ownK,this.edits=wt.in(t.query),this.trace=e.trace(this.edits,this.k),this.nodes=this.trace.nodes;let h=d=>d.map(f=>this.nodes.places.get(f)).filter(f=>f!==void 0),l=h(t.nodes(o.nodes));this.places=(l.length?l:h(o.nodes)).filter(d=>this.trace.edges.isComplete[d]),this.node=this.places[0],this.hops=r("hops",2)??1,this.showsAll=t.value("all")==="true",this.isHidden=t.value("hide")==="true",this.isEdited=!!e.network&&this.trace!==e.base}get layerPart(){return this.parts.layers?.[this.
layer-1]}get id(){return this.nodes.ids[this.node]}get neighbourhood(){return this.#t??=this.neighbourhoodOf(this.node)}get chosen(){return this.neighbourhood.chosen(this.stage.value("source"))}get words(){return this.edits.wordsOf(this.id,this.nodes.wordsOf(this.node))}get vectors(){let{trace:t,layer:e,node:s,facts:o}=this;if(t.pass)return Ue.fromPass(t,e,s);let r=this.stage.part(this.parts.vectors);return o.network&&r?.id===this.id&&r.layer===e&&o.network?Ue.fromPart(o.network,r,s):void 0}get key(){
let{trace:t,places:e,layer:s,head:o,chosen:r,isHidden:i,hops:a}=this;return[t.key,e,s,o,r?.source,i,a,!!this.facts.before].join()}get before(){let{runner:t,node:e,layer:s,head:o}=this;if(!this.isEdited){let{before:i}=this.facts;return i?.node===this.id&&i.layer===s&&i.head===o?{...i,weights:new Map(i.weights)}:void 0}if(this.nodes.isNew(e)||!t.base.isReady)return;let{all:r}=new Bt(t.base,e,s,o);return{weights:new Map(r.map(({source:i,weight:a})=>[this.nodes.ids[i],a])),likeliest:t.base.likeliest(
e)}}get caption(){let{layer:t,head:e,heads:s,k:o,facts:r}=this,i=s===1?"one head":e==="mean"?`mean of ${s} heads`:`head ${e}`,a=o<1/0&&this.neighbourhood.attention.scores,c=`Layer ${t}, ${i}${a?`, K=${o}`:""}${a&&e==="mean"?" in each":""}`;return r.cutsToK&&!this.trace.outcome?`${c}. The model did not run again, so there is no prediction.`:c}neighbourhoodOf(t,e=this.head){return new Bt(this.trace,t,this.layer,e)}name({source:t},e=60){return t===this.node?"itself":`\u201C${it(this.nodes.label(t),
e)}\u201D`}changeTo(t){return`${t.change}&${N({node:this.places.map(e=>this.nodes.ids[e])})}`}toggleLink(t){let{node:e,nodes:s,facts:o}=this,r={forward:[t,e],reverse:[e,t],both:[t,e].sort((a,c)=>a-c)},i=this.neighbourhood.all.some(a=>a.source===t)?"cut":"add";return this.changeTo(this.edits.plus(i,...r[o.direction].map(a=>s.ids[a])))}addLink(t){let e=this.nodes.places.get(t),s=!this.neighbourhood.all.some(o=>o.source===e);this.facts.canEditLinks&&s&&this.stage.go(`${this.toggleLink(e)}&${N({source:t})}`)}};var Sr=ps(void 0);function Us(){return _s(Sr)}function Kn(n){lt(n&&!n.isWhole&&n.key,()=>n.complete())}function Rt(n,t){return function({block:s}){let o=C(),r=$e.of(o,s),a=r?.places.length&&(!r.layerPart||o.part(r.layerPart))?r.trace:void 0;Kn(a?.isReady?void 0:a);let c=Vt(a?.isReady?r:void 0);c&&o.prefetch([c.layer,c.layer-2].map(p=>c.parts.layers?.[p]));let h=Bc(c),l=r&&!r.places.length&&!o.host.hasPython,d=`This page does not hold the edges of that ${r?.nodes.noun}.`;Fe("answer",l?d:c&&t?.(c)),
Fe("caption",c&&Uc(c,h));let f=a?.isReady?s:{...s,isStale:!0};return c?u`<${Sr.Provider} value=${h}><${n} block=${f} subject=${c} /><//>`:u`<div ...${I(f)} />`}}function Bc(n){let t=n?.trace.likeliest(n.node).length?n.trace:void 0,e=lt(n?.isEdited&&t?.key,()=>t.accuracy());return!n||!t?NaN:n.isEdited?e:n.facts.accuracy??NaN}function Uc({runner:n,trace:t,facts:e},s){if(Number.isNaN(s))return n.name(t);let o=s===void 0?"\u2026":Wt(s,e.valNodes);return`${n.name(t)} \xB7 validation accuracy ${o}`}var[Kc,zc]=[12,200],[Gc,Or]=[4,64],Mr=Rt(qc,Vc);function Vc(n){let{chosen:t,neighbourhood:e}=n;if(!t)return"No edge leads here, so the sum of the messages is zero.";let s=t.isLoop?"Its self-loop":`The edge from ${n.name(t)}`;if(t.isCut)return`${s} is cut.`;if(!e.kept.length)return"This head is switched off, so it sends nothing.";if(!e.attention.scores)return`${s} weighs ${A(t.weight)}, which follows from the two degrees alone.`;let o=`${s} has the attention score ${A(t.score)}`;return t.isKept?`${o}\
, which the softmax turns into the attention weight ${A(t.weight)}.`:`${o}, too little for the top K, so it weighs 0.`}function qc({block:n,subject:t}){let{stage:e,isHidden:s,vectors:o,nodes:r}=t,i=e.value("list")==="true"&&!s,a=Ws(t),c=d=>d.show(a,Bs(t)),h=u`
    <${Pt} version=${t.key} draw=${c} />
    <${Yt} descriptions=${[a]} isHidden=${s} />`,l=!o&&!e.host.hasPython&&u`
    <p class="faint">This file holds the numbers only for the ${r.noun} and layer that it opens on.</p>`;return u`
    <div ...${I(n)} onPointerOver=${Ts}>
      <${_t} subject=${t} />
      <div class="main">${i?l||o&&u`<${Xc} subject=${t} vectors=${o} />`:h}</div>
      <div class="formula">${!i&&l}<${Es} subject=${t} /></div>
    </div>`}function jc({values:n,scale:t}){let e=n.length<=Gc;return u`
    <span class=${K({strip:!0,written:e})} title=${n.map(s=>A(s,4)).join(" ")}>
      ${n.slice(0,Or).map(s=>u`
        <i class=${s<0?"minus":""} style=${Ms(s/t)}>${e&&A(s,2)}</i>`)}
      ${n.length>Or&&"\u2026"}
    </span>`}function Xc({subject:n,vectors:t}){let{neighbourhood:e,chosen:s,nodes:o,facts:r,layer:i,showsAll:a}=n,{all:c,total:h,attention:l,notKept:d}=e,f=Number(n.head),p=r.scales?.[i-1]??1,m=c.filter((v,S)=>S<(a?zc:Kc)||v===s).flatMap(v=>{let S=t.edge(v.source,f)?.z;return S?{edge:v,z:S,message:S.map(L=>v.weight*L)}:[]}),g=t.steps(f),$=g[0][1].map((v,S)=>v-j(m.map(({message:L})=>L[S]))),_=l.scores?3:2,w=(v,S)=>u`<td class=${v}><${jc} values=${S} scale=${p} /></td>`,y=({edge:v,z:S,message:L})=>{
let T=N({source:o.ids[v.source]});return u`
      <tr class=${K({dropped:!v.isKept,chosen:v===s})} data-go=${T}>
        <${Ss} nodes=${o} edge=${v} change=${T} />
        ${l.scores&&u`<td class="number score">${A(v.score)}</td>`}
        <td class="number weight">${v.isKept?A(v.weight):d}</td>
        ${w("z",S)}${w("message",L)}
      </tr>`};return u`
    <div class="body">
      <table class="sums">
        <thead>
          <tr>
            <th>Attends to</th>
            ${l.scores&&u`<th class="number">Score e</th>`}
            <th class="number">Weight α</th><th>Message z</th><th>α z</th>
          </tr>
        </thead>
        <tbody>
          ${m.map(y)}
          ${m.length<c.length&&u`
            <tr class="faint">
              <td colspan=${_-1}><${W} class="" change="all=true">${c.length-m.length} more, together<//></td>
              <td class="number">${A(h-j(m.map(({edge:v})=>v.weight)))}</td>
              <td />
              ${w("message",$)}
            </tr>`}
        </tbody>
        <tfoot>
          ${g.map(([v,S],L)=>u`
            <tr>
              ${L===0&&u`<td class="number total" colspan=${_}>${A(h)}</td>`}
              <td class="number" colspan=${L?_+1:1}>${v}</td>
              ${w("step",S)}
            </tr>`)}
        </tfoot>
      </table>
    </div>
    <p class="legend">${`${r.destinations?.[i-1]} Colours run from \u2212${p} (teal) to ${p} (violet).`}</p>`}function bt(n){let t=Math.min(window.devicePixelRatio,2),[e,s]=[n.offsetWidth,n.offsetHeight],o={width:Math.round(e*t),height:Math.round(s*t)},r=n.getContext("2d");return!r.reset||n.width!==o.width||n.height!==o.height?Object.assign(n,o):r.reset(),r.scale(t,t),Object.assign(r,{width:e,height:s})}function we(n){let t=getComputedStyle(n),[e,s,o]=["text","ground","attention"].map(a=>t.getPropertyValue(`--${a}`)),r=t.fontFamily;return{size:parseFloat(t.fontSize)*(n.closest(".presenting")?1:.88),text:e,
ground:s,attention:o,font:r,grey:"#8b909a",added:"#e11d48",negative:"#0d9488"}}var Yc={solid:"",dash:"6 3",dot:"2 3",dashdot:"6 2 2 2",longdash:"10 3"},Ar="rgba(128, 128, 140, 0.22)";function Tr({block:n}){let t=C(),e=R(null),{root:s,drawing:o}=ut((a,c)=>new zn(a,t,c,n));H(()=>{o.current.draw(n)});let r=n.traces.length>1?n.traces.filter(({name:a})=>a):[],i=()=>Re(e.current,"chart","svg");return u`
    <div ...${I(n)} ref=${e}>
      <p class="heading">
        <b>${n.title}</b>
        <span class="legend">
          ${r.map(({name:a,line:c,mode:h})=>u`
            <span>
              <svg viewBox="0 0 26 10" stroke=${c.color} stroke-width="2.5" fill="none">
                ${h.includes("lines")?u`<path d="M0 5h26" stroke-dasharray=${Yc[c.dash]} />`:u`<path d="M13 0l5 5-5 5-5-5z" />`}
              </svg>
              ${a}
            </span>`)}
        </span>
        <button class="unsaved save" aria-label="Save this chart as SVG" onClick=${i}>SVG</button>
      </p>
      <div class="plot"><div ref=${s} /></div>
    </div>`}var zn=class{isSeen=!1;drawn="";plotly;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o;let r=a=>{this.isSeen||=a.some(c=>c.isIntersecting),this.draw()},i=new IntersectionObserver(r,{threshold:.15});i.observe(t.closest(".Chart")),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>{i.disconnect(),this.plotly?.purge(t)})}async draw(t=this.block){if(this.block=t,!this.isSeen||(this.plotly??=await this.stage.plotly(),this.signal.aborted))return;let{root:e,stage:s}=this,
{traces:o}=this.block,r=this.layout(),i=JSON.stringify([o,r]);!r.width||i===this.drawn||(this.drawn=i,await this.plotly.react(e,structuredClone(o),structuredClone(r),{displayModeBar:!1}),e.removeAllListeners?.("plotly_click"),e.on?.("plotly_click",({points:[{customdata:a}]})=>a&&s.go(a)),e.closest(".Chart")?.setAttribute("data-drawn",""))}layout(){let{layout:t}=this.block,e=we(this.root),s=o=>({fixedrange:!0,automargin:!0,gridcolor:Ar,zerolinecolor:Ar,...o,title:{standoff:4,...o.title,font:{size:e.
size}}});return{...t,width:this.root.offsetWidth,height:this.root.offsetHeight,showlegend:!1,paper_bgcolor:"rgba(0,0,0,0)",plot_bgcolor:"rgba(0,0,0,0)",margin:{l:4,r:12,t:6,b:4},font:{family:e.font,size:e.size,color:e.text},xaxis:s(t.xaxis),yaxis:s(t.yaxis),shapes:[...t.shapes??[],...this.marker(e.text)]}}marker(t){let{traces:e,layout:s,marker:o}=this.block,r=o&&(this.stage.value(o[0])??o[1]);if(!r)return[];let i=s.xaxis.type==="category"?e[0].x.indexOf(r==="none"?"all":r):Number(r);return i<0?[]:
[{type:"line",x0:i,x1:i,yref:"paper",y0:0,y1:1,line:{color:t,width:1.5}}]}};function Er({block:n}){let t=C(),{neighbourhoods:e,headings:s}=n,o={chosen:t.value("source"),isHidden:t.value("hide")==="true"},r=R(null),i=(a,c)=>a.show(e[c],{...o,key:c===0&&r.current});return u`
    <div ...${I(n)}>
      <div class="compared">
        ${e.map((a,c)=>u`
          <section>
            <div class="heading" dangerouslySetInnerHTML=${{__html:s[c]}} />
            <${Pt} version=${JSON.stringify([a,o])}
              draw=${h=>i(h,c)} />
          </section>`)}
      </div>
      <div class="key" ref=${r} />
      <${Yt} descriptions=${e} isHidden=${o.isHidden} note="Means over the heads" />
    </div>`}function Lr({block:n}){let t=C(),e=t.value("hide")==="true"?void 0:t.value("cell"),s=R(null);H(()=>{for(let i of s.current?.querySelectorAll("[data-cell]")??[])i.setAttribute("aria-pressed",String(i.getAttribute("data-cell")===e))});let o=et.of(t.part(n.graph)),r=t.part(n.members).cells.find(i=>i.cell===e);return u`
    <div ...${I(n)} ref=${s}>
      <${ht} block=${n.matrix} />
      <div class="members">
        ${r?u`<${Jc} nodes=${o} ...${r} />`:u`<p class="faint unsaved">Click a number to list its ${o.noun}s.</p>`}
      </div>
    </div>`}function Jc({nodes:n,cell:t,count:e,ids:s}){let[o,r]=t.split("-").map(a=>n.classes[Number(a)-1]),i=a=>n.places.has(a)?n.label(n.places.get(a)):a;return u`
    <b>${`${D(e,`test ${n.noun}`)} of ${o}, predicted as ${r}`}</b>
    ${s.length<e&&u`<p class="caption">These are the first ${s.length}.</p>`}
    <div class="list">
      ${s.map(a=>u`<${W} class="" change=${N({node:a,source:"",at:""})}>${i(a)}<//>`)}
    </div>`}function Ke(n){return n.map(t=>u`<${ht} block=${t} />`)}function Gn({block:n}){return u`<div ...${I(n)}>${Ke(n.blocks)}</div>`}function Nr({block:n}){let t=n.blocks.map((e,s)=>`minmax(0, ${100*(n.shares[s]??1)}fr)`);return u`<div ...${I(n)} style=${{"--shares":t.join(" ")}}>${Ke(n.blocks)}</div>`}function Cr({block:n}){return u`<div ...${I(n)}><h2>${n.title}</h2>${Ke([n.answer,n.body])}</div>`}function Ir({block:n}){let{text:t,tone:e}=n;return u`<div ...${I(n)} data-tone=${e} role=${e==="error"?
"alert":null}>${t||null}</div>`}function Pr({block:n}){let{parameter:t,texts:e,value:s}=n;return u`<div ...${I(n)}>${e[C().value(t)??s]??e[s]}</div>`}function Rr({block:n}){return u`<div ...${I(n)}>Working it out…</div>`}function Vn({block:n}){let t=R(null);return H(()=>{let e=t.current,s=[...e.querySelectorAll("button")].findIndex(r=>r===document.activeElement);e.innerHTML=n.html,e.querySelectorAll("button")[s]?.focus({preventScroll:!0});let o=n.grows?e.querySelectorAll(":scope > table tr").length:
0;e.style.setProperty("--rows",String(o)),e.classList.toggle("spread",o>0)},[n.html,n.grows]),u`
    <div ...${I(n,{fixed:!n.grows})}>
      <div class="body" ref=${t} />
      <p class="caption">${n.sentence}</p>
    </div>`}var Qc=9,Zc=95;function qn(n,{parameter:t,options:e,value:s}){return e.find(([o])=>o===n.value(t))?.[0]??s}function Ks({block:n}){let t=C(),{label:e,parameter:s,options:o,help:r}=n,i=qn(t,n),a=f=>N({[s]:f}),c=o.filter(([f])=>f===i||t.offered(a(f))!==null),h=o.map(([,f])=>f).join("").length,l=u`
    <select aria-label=${e} value=${i} onChange=${f=>t.go(a(f.target.value))}>
      ${c.map(([f,p])=>u`<option value=${f}>${p}</option>`)}
    </select>`,d=u`
    <div class="segments" role="radiogroup" aria-label=${e}>
      ${c.map(([f,p])=>u`
        <button role="radio" value=${f} aria-checked=${f===i} onClick=${()=>t.go(a(f))}>
          ${p}
        </button>`)}
    </div>`;return u`
    <div ...${I(n)} title=${r} hidden=${!!t.host.reachable&&c.length<2}>
      <span class="label">${e}</span>
      ${n.is_menu||o.length>Qc||h>Zc?l:d}
    </div>`}function jn(n,t){if("on"in t)return n.offered(t.on)!==null;let{changes:e,action:s,is_pressed:o}=t;return s.length?s[0]==="picture"||n.host.hasPython:!e.length||!!o||n.offered(e[0])!==null}function Dr({block:n}){let t=C(),{label:e,help:s,changes:o,action:r,is_pressed:i,is_primary:a}=n,c=!o.length&&!r.length,h=()=>{if(r.length)return t.act(r);let l=o.findIndex(d=>t.holds(d));t.go(o[(l+1)%o.length])};return u`
    <div ...${I(n)} hidden=${!jn(t,n)}>
      <button class=${a?"primary":""} title=${s} disabled=${c} aria-pressed=${i} onClick=${h}>
        ${e}${c&&n.isInMenu&&u`<small>${s}</small>`}
      </button>
    </div>`}function Fr({block:n}){let t=C(),{label:e,help:s,on:o,off:r}=n;return u`
    <div ...${I(n)} hidden=${!jn(t,n)}>
      <button title=${s} aria-pressed=${t.holds(o)} onClick=${()=>t.go(t.holds(o)?r:o)}>${e}</button>
    </div>`}function Hr({block:n}){let t=C(),[e,s]=tt(!1),o=R(null);return H(()=>{let r=new AbortController,{signal:i}=r,a=c=>o.current?.contains(c);return addEventListener("pointerdown",({target:c})=>a(c)||s(!1),{signal:i}),addEventListener("keydown",({key:c})=>c==="Escape"&&s(!1),{signal:i}),()=>r.abort()},[]),u`
    <div ...${I(n)} ref=${o} hidden=${!n.buttons.some(r=>jn(t,r))}>
      <button class="opener" aria-expanded=${e} onClick=${()=>s(!e)}>${n.label}</button>
      <div class="popup" hidden=${!e} onClick=${()=>s(!1)}>
        ${Ke(n.buttons.map(r=>({...r,isInMenu:!0})))}
      </div>
    </div>`}function Wr({block:n}){let t=C();return u`
    <div ...${I(n)} role="navigation" aria-label=${n.label}>
      ${n.links.map(({title:e,change:s,is_current:o,lacks:r})=>u`
        <a href=${t.href(t.offered(s)??"")} data-go=${s} title=${r}
          class=${r?"lacking":""} aria-current=${o?"page":null}>${e}</a>`)}
    </div>`}function Br({block:n}){let t=C(),{label:e,progress:s,duration:o,failure:r,stop_help:i}=n,[a,c]=s??[0,o];return u`
    <div ...${I(n)} hidden=${!t.host.hasPython}>
      ${r&&u`<p class="wrong">${r}</p>`}
      <button class=${s?"":"primary"} title=${s?i:""}
        onClick=${()=>t.act([s?"withdraw":"order",e])}>${s?"Stop":e}</button>
      <progress role="progressbar" value=${a} hidden=${!s} />
      <span>${c}</span>
    </div>`}var[ye,ne,ze,Xn]=[0,1,2,3],tl=120,Ur=12,zs=60,Gs=class{constructor(t,e,s,o,r,i){Object.assign(this,{outline:t,paint:e,theme:s,width:r,height:i,camera:{...o}});let a=t.ids.length<zs,[c,h]=[r/2-(a?44:8),i/2-(a?30:8)],l=Math.max(Math.min(c,h),1);this.scaleY=l*o.zoom,this.scaleX=this.scaleY,this.radius=Math.min(Math.max(t.radius*l*o.zoom**.75,1),a?17:11),this.x=new Float32Array(t.ids.length),this.y=new Float32Array(t.ids.length),this.inView=[];for(let d=0;d<this.x.length;d++)[this.x[d],this.y[d]]=this.
onScreen(t.xy[2*d],t.xy[2*d+1]),this.sees(this.x[d],this.y[d],-20)&&this.inView.push(d)}onScreen(t,e){let{camera:s}=this;return[this.width/2+(t-s.x)*this.scaleX,this.height/2-(e-s.y)*this.scaleY]}sees(t,e,s=0){return t>=s&&e>=s&&t<=this.width-s&&e<=this.height-s}radiusOf(t){return this.paint.large?.[t]?this.radius*1.5:this.radius}has(t){return this.paint.kind?.[t]!==Xn}edgesInto(t){let{offsets:e}=this.outline,{value:s,kind:o}=this.paint,r=Array.from({length:e[t+1]-e[t]},(i,a)=>e[t]+a).filter(i=>this.
has(i));return!s||r.length<=Ur?r:r.filter(i=>o[i]!==ne).sort((i,a)=>Math.abs(s[a])-Math.abs(s[i])).slice(0,Ur)}nodeAt(t,e){let[s,o]=[-1,Math.max(this.radius+3,8)];for(let r of this.inView){let i=Math.hypot(this.x[r]-t,this.y[r]-e);i<o&&([s,o]=[r,i])}return s}edgeAt(t,e,s){let[o,r]=[-1,9];for(let i of s)if(this.has(i))for(let a=.1;a<.9;a+=.02){let[c,h]=this.along(i,a),l=Math.hypot(c-t,h-e);l<r&&([o,r]=[i,l])}return o}drawEdges(t){let{source:e,target:s}=this.outline,o=new Uint8Array(this.x.length);
for(let a of this.inView)o[a]=1;let r=this.paint.value&&this.inView.length>tl;if(r&&this.paint.links)return this.drawKept(t);let i=[];for(let a of r?this.paint.strong:e.keys())(o[e[a]]||o[s[a]])&&this.has(a)&&i.push(a);if(!this.paint.value)this.drawLinks(t,i);else if(r)this.drawHalves(t,i);else for(let a of i)this.drawArrow(t,a,o[e[a]]&&o[s[a]]?1:.25)}drawLinks(t,e){let{source:s,target:o,added:r}=this.outline,i=new Set;t.lineWidth=1,t.globalAlpha=Math.min(.7,this.height*.03/Math.sqrt(e.length));
for(let a of e){let c=Math.min(s[a],o[a])*this.x.length+Math.max(s[a],o[a]);this.isHidden(a)||i.has(c)||(i.add(c),this.line(t,a,0,r[a]?this.theme.added:this.theme.grey,r[a]?Math.min(.1*this.camera.zoom,1):1))}t.globalAlpha=1}drawKept(t){let{source:e,target:s}=this.outline,o=Math.min(.6,45/Math.sqrt(e.length));for(let[r,i,a]of[[ye,this.theme.grey,o],[ze,this.theme.attention,1.3*o]]){Object.assign(t,{strokeStyle:i,globalAlpha:a,lineWidth:1});for(let c=0;c<e.length;c+=256){t.beginPath();for(let h=c;h<
Math.min(c+256,e.length);h++)this.paint.links[h]!==r||this.isHidden(h)||(t.moveTo(this.x[e[h]],this.y[e[h]]),t.lineTo(this.x[s[h]],this.y[s[h]]));t.stroke()}}t.globalAlpha=1,this.ink=null}drawHalves(t,e){let{value:s,tone:o}=this.paint,{source:r,target:i}=this.outline;for(let a of e){if(this.isHidden(a))continue;let c=Math.hypot(this.x[r[a]]-this.x[i[a]],this.y[r[a]]-this.y[i[a]]);t.globalAlpha=.1+.8*o[a]/255,this.line(t,a,Math.max(1-.14*this.scaleY/c,0),this.colourOf(a),.6+Math.abs(s[a])*Math.min(
2*this.radius,6))}t.globalAlpha=1}isHidden(t){let[e,s]=[this.outline.source[t],this.outline.target[t]];return(this.x[e]-this.x[s])**2+(this.y[e]-this.y[s])**2<(2*this.radius+1.5)**2}line(t,e,s,o,r){let[i,a]=[this.outline.source[e],this.outline.target[e]];this.ink!==o&&(t.strokeStyle=this.ink=o),t.lineWidth=r,t.beginPath(),t.moveTo(this.x[i]+(this.x[a]-this.x[i])*s,this.y[i]+(this.y[a]-this.y[i])*s),t.lineTo(this.x[a],this.y[a]),t.stroke()}colourOf(t){let{theme:e,paint:s}=this;return s.kind?[e.attention,
e.grey,e.negative][s.kind[t]]:e.text}along(t,e){let[s,o]=[this.outline.source[t],this.outline.target[t]],[r,i,a]=[this.x[o],this.y[o],this.radiusOf(o)];if(s===o){let[g,$]=[a*.8+3,Math.PI*(.72+1.56*e)];return[r+g*Math.cos($),i-a-g*.7+g*Math.sin($)]}let[c,h]=[r-this.x[s],i-this.y[s]],l=Math.hypot(c,h)||1,[d,f]=[this.radiusOf(s)/l,1-(a+3)/l],p=d+Math.max(f-d,0)*e,m=.16*p*(1-p);return[this.x[s]+c*p+h*m,this.y[s]+h*p-c*m]}drawArrow(t,e,s){let{value:o,tone:r,kind:i}=this.paint,a=i?.[e]===ne,c=Math.min(
3+this.radius*1.1,15)*s,h=o&&!a?.7+Math.min(Math.abs(o[e]),1.5)*c:1.2;t.globalAlpha=s*(r&&!a?.3+.7*r[e]/255:.55),t.strokeStyle=t.fillStyle=this.colourOf(e),t.lineWidth=h,t.setLineDash(a?[4,4]:[]),this.ink=null;let l=this.along(e,1),d=a?Math.min(this.radius,5):Math.min(this.radius+1,6)+h*1.2,f=[];for(let _=0;_<=24;_++){let w=this.along(e,_/24);if(_>8&&Math.hypot(w[0]-l[0],w[1]-l[1])<d)break;f.push(w)}let p=f.at(-1),m=Math.hypot(p[0]-l[0],p[1]-l[1])||1,[g,$]=[(p[0]-l[0])/m*d,(p[1]-l[1])/m*d];t.beginPath();
for(let _ of f)t.lineTo(..._);t.lineTo(l[0]+g,l[1]+$),t.stroke(),t.beginPath(),t.moveTo(...l);for(let _ of[-.62,.62])t.lineTo(l[0]+g+_*$,l[1]+$-_*g);t.fill(),t.setLineDash([]),this.outline.added[e]&&this.drawCross(t,...this.along(e,.18)),t.globalAlpha=1}drawCross(t,e,s){let o=Math.min(this.radius*.5+1,5);Object.assign(t,{strokeStyle:this.theme.added,lineWidth:2,globalAlpha:1}),t.beginPath();for(let r of[-o,o])t.moveTo(e-o,s-r),t.lineTo(e+o,s+r);t.stroke()}drawNodes(t,e,s=0){let{colour:o,palette:r,
square:i,large:a}=this.paint,c=-1,h=a?e.toSorted((l,d)=>a[l]-a[d]):e;for(let l of h){o[l]!==c&&(t.fillStyle=r[c=o[l]]);let d=Math.max(this.radiusOf(l),s);i?.[l]||d<1.3?t.fillRect(this.x[l]-d*.87,this.y[l]-d*.87,d*1.74,d*1.74):(t.beginPath(),t.arc(this.x[l],this.y[l],d,0,2*Math.PI),t.fill())}}drawRing(t,e,s,o){for(let[r,i]of[[this.theme.ground,6],[this.theme.text,2.5]])Object.assign(t,{strokeStyle:r,lineWidth:i}),t.beginPath(),t.arc(e,s,o,0,2*Math.PI),t.stroke()}drawFocus(t,e){let s=this.edgesInto(
e);for(let o of s)this.drawArrow(t,o,1);this.drawNodes(t,[...s.map(o=>this.outline.source[o]),e],3.5)}drawLabels(t,e){let{outline:s,paint:o}=this,r=[],i=(d,f,p,m,g)=>{t.font=`${m} ${this.theme.size}px ${this.theme.font}`;let $=t.measureText(d).width/2+2;f=Math.min(Math.max(f,$),this.width-$),!r.some(([_,w,y])=>Math.abs(_-f)<$+y&&Math.abs(w-p)<15)&&(r.push([f,p,$]),Object.assign(t,{strokeStyle:this.theme.ground,fillStyle:g,lineWidth:6}),t.strokeText(d,f,p),t.fillText(d,f,p))},a=(d,f)=>{let p=s.name(
d),m=this.y[d]+Math.max(this.radiusOf(d),3)+(e.includes(d)?16:10);this.sees(this.x[d],m)&&i(p.length>22?`${p.slice(0,21)}\u2026`:p,this.x[d],m,f,this.theme.text)};Object.assign(t,{textAlign:"center",textBaseline:"middle",lineJoin:"round"});for(let d of e)a(d,700);if(!(this.inView.length<=zs))return;let l=(o.value&&e.length?this.edgesInto(e[0]):[]).filter(d=>o.kind[d]!==ne).sort((d,f)=>Math.abs(o.value[f])-Math.abs(o.value[d])).slice(0,12);for(let d of l){let f=s.source[d]===s.target[d],[p,m]=this.
along(d,f?.5:.4);i(A(o.value[d]),p,m-(f?12:0),700,this.colourOf(d))}for(let d of[...l.map(f=>s.source[f]),...this.inView])e.includes(d)||a(d,400)}};var el=120,sl=4,Ge={cameras:new Map,bell:new EventTarget},_e=class{constructor(t,e,s,o){Object.assign(this,{root:t,onPick:s,onLink:o}),this.stage=O("div",t,{className:"stage",tabIndex:0,role:"img"}),this.sheet=O("div",this.stage,{className:"sheet"}),this.base=O("div",this.sheet,{className:"sheet"}),[this.edges,this.nodes]=[O("canvas",this.base),O("canvas",this.base)],this.overlay=O("canvas",this.sheet),this.sheet.paintOn=i=>this.paintOn(i),this.tooltip=O("div",this.stage,{className:"tooltip unsa\
ved",hidden:!0}),this.sample=O("div",this.stage,{className:"sample"}),this.legend=O("div",t,{className:"legend"});let r=O("div",t,{className:"tools unsaved"});for(let[i,a,c]of[["+","Zoom in",()=>this.zoom(1.6)],["\u2212","Zoom out",()=>this.zoom(1/1.6)],["\u2922","Show everything",()=>this.move({x:0,y:0,zoom:1})],["PNG","Save as PNG",()=>Re(t,"graph","png")],["SVG","Save as SVG",()=>Re(t,"graph","svg")]])O("button",r,{textContent:i,title:a,ariaLabel:a,onclick:c});Object.assign(this,{hovered:-1,fingers:new Map}),
this.listen(e)}update(t,e,s){let o=we(this.root),r=JSON.stringify([t.digest,e.digest,o]),i=JSON.stringify(s),a=r!==this.look;this.stage.ariaLabel=t.label,Object.assign(this,{theme:o,look:r,outline:t,paint:e,selected:s}),Ge.cameras.has(t.key)||Ge.cameras.set(t.key,{x:0,y:0,zoom:1}),this.camera=Ge.cameras.get(t.key),a?(this.hovered=-1,this.tooltip.hidden=!0,this.sample.textContent=this.outline.sample,this.writeLegend(),this.draw()):this.drawOverlay(),this.picked&&i!==this.picked&&this.reveal(),this.
picked=i}writeLegend(){let t=JSON.stringify(this.paint.legend);if(t!==this.keys){this.keys=t,this.legend.replaceChildren();for(let{label:e,colour:s,mark:o}of this.paint.legend){let r=O("span",this.legend);O("i",r,{className:o??"dot",textContent:o==="added"?"\u2715":""}).style.background=s??"",r.append(e)}}}draw(){if(!this.outline||!this.base.offsetWidth)return;this.sheet.style.transform="";let t=bt(this.edges);this.painter=new Gs(this.outline,this.paint,this.theme,this.camera,t.width,t.height),this.
painter.drawEdges(t);let e=[this.outline.ids.length,Object.values(this.camera),t.width,t.height,this.paint.nodesDigest].join();e!==this.nodesDrawn&&this.painter.drawNodes(bt(this.nodes),this.painter.inView),this.nodesDrawn=e,this.drawOverlay(),this.root.dataset.drawn=this.outline.ids.length}drawOverlay(){let{painter:t,hovered:e}=this;t&&(this.base.style.opacity=e>=0?.35:1,this.drawSelection(bt(this.overlay),e))}paintOn(t){let{painter:e}=this;e&&(e.ink=null,e.drawEdges(t),e.drawNodes(t,e.inView),
this.drawSelection(t,-1))}drawSelection(t,e){let{painter:s}=this,o=this.selected.map(({place:r})=>r).filter(r=>r>=0);for(let r of new Set([...o,e]))r>=0&&s.drawFocus(t,r);for(let{place:r,x:i,y:a}of this.selected){let c=r<0?4:Math.max(s.radiusOf(r),3.5);s.drawRing(t,...s.onScreen(i,a),c+4)}s.drawLabels(t,o)}reveal(){let[t]=this.selected;t&&this.painter&&!this.painter.sees(...this.painter.onScreen(t.x,t.y))&&this.move({x:t.x,y:t.y})}move(t){Object.assign(this.camera,t),Ge.bell.dispatchEvent(new Event(
"camera"))}zoom(t,e=this.painter.width/2,s=this.painter.height/2){let{camera:o,painter:r}=this,i=Math.min(Math.max(o.zoom*t,.7),200),a=r.camera.zoom*(1/o.zoom-1/i);this.move({zoom:i,x:o.x+(e-r.width/2)/r.scaleX*a,y:o.y-(s-r.height/2)/r.scaleY*a})}pan(t,e){let{camera:s,painter:o}=this,r=o.camera.zoom/s.zoom;this.move({x:s.x-t*r/o.scaleX,y:s.y+e*r/o.scaleY})}slide(){let{camera:t,painter:e}=this;if(!e||["x","y","zoom"].every(i=>t[i]===e.camera[i]))return;let s=t.zoom/e.camera.zoom,o=(e.camera.x-t.x)*
e.scaleX*s,r=(t.y-e.camera.y)*e.scaleY*s;this.sheet.style.transform=`translate(${o}px, ${r}px) scale(${s})`,this.tooltip.hidden=!0,clearTimeout(this.settling),this.settling=setTimeout(()=>this.draw(),el)}hover(t,e){let{outline:s,painter:o}=this,r=this.sheet.style.transform?-1:o.nodeAt(t,e),i=r<0?this.edgeAt(t,e):-1;this.stage.style.cursor=r>=0||i>=0?"pointer":"",this.tooltip.hidden=r<0&&i<0,this.tooltip.replaceChildren();let{name:a}=s;if(r>=0){O("b",this.tooltip,{textContent:a(r)});for(let{label:l,
text:d}of this.paint.facts)O("div",this.tooltip,{textContent:`${l}: ${d(r)}`})}else if(i>=0){let l=this.paint.kind[i]===ne?"dropped":A(this.paint.value[i]);this.tooltip.textContent=`${a(s.source[i])} \u2192 ${a(s.target[i])}: ${l}`}let[c,h]=[t>o.width/2,e>o.height/2];this.tooltip.style.transform=`translate(${t+(c?-14:14)}px, ${e+(h?-10:10)}px) translate(${-100*c}%, ${-100*h}%)`,r!==this.hovered&&(this.hovered=r,this.drawOverlay())}edgeAt(t,e){let{painter:s}=this;return!this.paint.value||s.inView.
length>zs?-1:s.edgeAt(t,e,s.inView.flatMap(o=>s.edgesInto(o)))}click(t,e,s){this.sheet.style.transform&&this.draw();let{ids:o,source:r,target:i}=this.outline,a=this.painter.nodeAt(t,e),c=a<0?this.edgeAt(t,e):-1;c>=0&&this.onPick({node:o[i[c]],source:o[r[c]]}),a>=0&&this.onPick({node:o[a],extend:s})}drawThread(t,e){let s=bt(this.overlay);this.drawSelection(s,-1),Object.assign(s,{strokeStyle:this.theme.attention,lineWidth:3}),s.beginPath(),s.moveTo(...this.painter.onScreen(this.selected[0].x,this.
selected[0].y)),s.lineTo(t,e),s.stroke()}link(t,e){let s=this.painter.nodeAt(t,e);this.drawOverlay(),s>=0&&this.onLink(this.outline.ids[s])}listen(t){let{stage:e,fingers:s}=this,o=(r,i)=>{e.addEventListener(r,a=>{let c=e.getBoundingClientRect();this.painter&&i(a,a.clientX-c.left,a.clientY-c.top)},{signal:t,passive:!1})};Ge.bell.addEventListener("camera",()=>this.slide(),{signal:t}),o("wheel",(r,i,a)=>{r.preventDefault(),this.zoom(Math.exp(-r.deltaY*(r.deltaMode?.05:.002)),i,a)}),o("pointerdown",
(r,i,a)=>{r.button===0&&(e.setPointerCapture(r.pointerId),s.set(r.pointerId,[i,a]),this.dragged=s.size>1,this.isLinking=!!this.onLink&&!this.dragged&&this.painter.nodeAt(i,a)===this.selected[0]?.place)}),o("pointermove",(r,i,a)=>{let c=s.get(r.pointerId);if(!c)return this.hover(i,a);if(this.dragged||=Math.hypot(i-c[0],a-c[1])>sl,!this.dragged)return;if(this.isLinking)return this.drawThread(i,a);let h=[...s.values()].find(d=>d!==c),l=(d,f)=>Math.hypot(d-h[0],f-h[1])+1;h?this.zoom(l(i,a)/l(...c),...h):
this.pan(i-c[0],a-c[1]),s.set(r.pointerId,[i,a])}),o("pointerup",(r,i,a)=>{s.delete(r.pointerId)&&!this.dragged?this.click(i,a,r.shiftKey):this.isLinking&&this.link(i,a),this.isLinking=!1}),o("pointercancel",r=>s.delete(r.pointerId)),o("pointerleave",()=>this.hover(-99,-99)),o("keydown",r=>{let i={ArrowLeft:[40,0],ArrowRight:[-40,0],ArrowUp:[0,40],ArrowDown:[0,-40]}[r.key],a={"+":1.3,"=":1.3,"-":1/1.3}[r.key];r.ctrlKey||r.metaKey||!(i||a)||(r.preventDefault(),i?this.pan(...i):this.zoom(a))})}};var nl=6,Kr=300,[Yn,ol]=[1.25,3],rl=["#8b93a355","#8b5cf6","#0d9488"];function Gr(n,t,e,s,o){let r=new Int32Array(256);for(let l=0;l<s.length;l++)r[s[l]]++;let[i,a]=[255,r[255]];for(;i>1&&a+r[i-1]<=Kr;)a+=r[--i];let c=[],h=Math.ceil(a/Kr);for(let l=0,d=0;l<s.length;l++)s[l]>=i&&d++%h===0&&c.push(l);return{digest:n,value:t,kind:e,tone:s,strong:c,legend:o}}function Vr({neighbourhood:{attention:n,head:t},trace:e}){let s=Array.from(e.edges.source,(o,r)=>vt(n,r,t));return{weights:Float32Array.from(s,
({weight:o})=>o),kept:Uint8Array.from(s,({isKept:o})=>o)}}function qr(n,t,{edges:e,nodes:{labels:s}}){let o=c=>Math.min(s[e.source[c]],s[e.target[c]])>=0&&s[e.source[c]]!==s[e.target[c]],r=t.kept.map((c,h)=>c?o(h)?ze:ye:Xn),i=c=>r.filter((h,l)=>h===c&&e.source[l]!==e.target[l]).length.toLocaleString("en-US"),a=[{label:`${i(ye)} kept within a class`,mark:"thin"},{label:`${i(ze)} kept between classes`,mark:"across"}];return{...Jn(n,t,e),links:r,legend:a}}function Jn(n,{weights:t,kept:e},s){let o=yt(
s),[r,i]=[new Uint8ClampedArray(t.length),new Uint8Array(t.length)],{source:a,target:c}=s,h=255/Math.log(ol/Yn);for(let l=0;l<t.length;l++){let d=t[l]*(o[c[l]+1]-o[c[l]]);d>Yn&&a[l]!==c[l]&&(r[l]=h*Math.log(d/Yn)),i[l]=e[l]?ye:ne}return Gr(n,t,i,r,[{label:"furthest above a uniform weight",mark:"edge"}])}function jr(n,{values:t,names:e}){let s=Uint8Array.from(t,i=>i<0?ze:ye),o=e.map((i,a)=>({label:i,mark:["edge","negative"][a]})),r=Uint8ClampedArray.from(t,i=>255*(4*Math.abs(i)-.05));return Gr(n,
t,s,r,o)}var Dt=class{constructor(t,e,s,o,r){let i=({node:a,source:c="",extend:h})=>{let l=h?o().filter(f=>f!==a):[],d=h&&l.length&&o().includes(a);e.go(N({node:d?l:[a,...l].slice(0,nl),source:c}))};this.stage=e,t.view=this.scene=new _e(t,s,i,r),at(this.scene.stage,s,()=>this.scene.draw())}show(t,e,{colour:s,marks:o,ink:r}){let[i,a,c]=[et.of(this.stage.part(t.graph)),this.stage.part(t.edges),this.stage.part(t.outcome)],h=this.lookOf([t.graph,t.outcome,s,o].join(),()=>zr(i,c,s,this.stage.part(o)));
this.draw(i,a,t.graph+t.edges,e,h,r)}showTrace(t,e,{colour:s,ink:o}){let{nodes:r,edges:i,split:a,key:c,isWhole:h}=t,l=this.lookOf([c,h,s].join(),()=>{let d=h&&t.likeliest(0).length?r.ids.map((f,p)=>t.likeliest(p)[0][0]):null;return zr(r,d&&{split:a,width:1,likeliest:d},s)});this.draw(r,i,c,e,l,o)}showShades(t,e,{cosines:s,digest:o,...r}){let i={source:[],target:[],added:[],isComplete:new Uint8Array(t.ids.length).fill(1)},a=[{label:"Class",text:c=>t.className(c)},{label:"Cosine",text:c=>A(s[c],2)}];
this.draw(t,i,t.key,[t.ids[e]],{...r,facts:a,legend:[],nodesDigest:o,isBold:!0})}lookOf(t,e){return t!==this.look?.nodesDigest&&(this.look={nodesDigest:t,...e()}),this.look}draw(t,e,s,o,r,i){let{ids:a,xy:c,key:h,total:l,noun:d,title:f}=this.nodes=t;if(!c)return;let p={...e,ids:a,xy:c,key:h,offsets:yt(e),digest:s,name:_=>t.label(_),label:`Map of ${f}`,radius:Math.min((r.isBold?.8:.5)/Math.sqrt(a.length),.06),sample:a.length<l||e.isComplete.includes(0)?`${a.length.toLocaleString("en-US")} of ${l.toLocaleString(
"en-US")} ${d}s${e.source.length?", and only nearby edges":""}`:""},m=[...r.legend,...i?.legend??[]];e.added.includes(ot)&&m.push({label:"false link",mark:"added"});let g=o.map(_=>t.places.get(_)).filter(_=>_!==void 0),$={...r,...i,legend:m,digest:r.nodesDigest+i?.digest};this.scene.update(p,$,g.map(_=>({place:_,x:c[2*_],y:c[2*_+1]})))}pointOf(t,e){let[s,o]=[this.scene.painter,this.nodes?.places.get(t)];if(!s||o===void 0)return;let[r,i]=[this.scene.stage.getBoundingClientRect(),e.getBoundingClientRect()];
return{x:s.x[o]+r.left-i.left,y:s.y[o]+r.top-i.top}}},Vs=class{constructor(t,e){this.root=t,[this.canvas,this.ring]=[O("canvas",this.root),O("i",this.root)],at(t,e,()=>this.draw())}show(t,e){let s=t.key!==this.nodes?.key;this.nodes=t,s&&this.draw(),Object.assign(this.ring.style,{left:`${50+47*t.xy[2*e]}%`,top:`${50-47*t.xy[2*e+1]}%`})}draw(){if(!this.nodes||!this.canvas.offsetWidth)return;let{xy:t,ids:e}=this.nodes,s=bt(this.canvas),o=Math.min(Math.max(s.width/Math.sqrt(e.length)/1.5,1),5);for(let r=0;r<
e.length;r+=Math.ceil(e.length/3e3))s.fillStyle=this.nodes.colour(r),s.fillRect(s.width*(.5+.47*t[2*r])-o/2,s.height*(.5-.47*t[2*r+1])-o/2,o,o)}};function zr(n,t,e,s){let o=[...n.classes,"unlabelled"],r=Int32Array.from(n.labels,h=>h<0?n.classes.length:h),i={colour:r,palette:n.palette,facts:[{label:"True class",text:h=>o[r[h]]}]},a=o;if(t?.width){let h=r.map((l,d)=>t.likeliest[d*t.width]);if(i.facts.push({label:"Predicted",text:l=>o[h[l]]},{label:"Split",text:l=>["none","train","val","test"][t.split[l]??
0]}),i.square=t.split.map(l=>l===Lt),e==="prediction"&&(i.colour=h),e==="error"){let l=r.map((d,f)=>n.labels[f]<0?2:d!==h[f]);Object.assign(i,{colour:l,palette:["#a9c6dd","#d55e00","#9aa0aa"],large:l.map(d=>d===1)}),a=["right","wrong","unlabelled"]}}if(s){let{group:h}=s;Object.assign(i,{colour:h,palette:rl,large:h.map(l=>l>0),square:h.map(l=>l===2)}),a=["the rest",...s.names]}let c=new Set(i.colour);return i.legend=a.map((h,l)=>({label:h,colour:i.palette[l],mark:s&&l===2?"square":void 0})).filter(
(h,l)=>c.has(l)),!s&&i.square?.includes(1)&&i.legend.push({label:`training ${n.noun}`,mark:"square"}),i}function qs(...n){let t=0;for(let e of n)t=t+e+2654435769>>>0,t=Math.imul(t^t>>>16,2246822507),t=Math.imul(t^t>>>13,3266489909),t=(t^t>>>16)>>>0;return t/2**32}function Ut(n){return Number(n.value("draw"))>>>0}var Xr="page=compare&view=ladder&random=&at=";function Qn({stage:n,facts:t,neighbourhood:e}){return!!(n.value("random")==="true"&&n.value("map")!=="true"&&n.value("list")!=="true"&&t.dropout&&e.attention.scores&&e.kept.length)}var Yr=({facts:n})=>n.dropout;function Jr(n){let{stage:t,node:e,layer:s,head:o,heads:r,trace:i}=n,[{rate:a},c]=[Yr(n),n.neighbourhoodOf(e)],h=o==="mean"?G(r,1):[o];for(let d of c.all)Object.assign(d,{weight:0,isKept:!1});for(let d of h.filter(f=>!i.droppedHeads.has(`${s},${f}`))){
let f=c.all.map(({row:g})=>c.attention.scores[g*r+d-1]),p=f.reduce((g,$)=>Math.max(g,$)),m=j(f.map(g=>Math.exp(g-p)));c.all.forEach((g,$)=>{qs(e,Ut(t),s,d,g.source)<a||(g.weight+=Math.exp(f[$]-p)/m/(1-a)/h.length,g.isKept=!0)})}let l=c.all.filter(d=>d.isKept);return Object.assign(c,{kept:l,total:j(l.map(d=>d.weight))})}function Qr(n){let{all:t,kept:e}=n.neighbourhood,[s,o]=[e,Jr(n).kept].map(({length:i})=>i.toLocaleString("en-US")),r=n.head==="mean"?" in at least one head":"";return`Of its ${D(t.
length,"edge")}, top-K keeps ${s} by score${r}, and this draw of dropout keeps ${o} by chance. Only top-K acts in evaluation.`}function Zr({block:n,subject:t}){let{stage:e,k:s,isHidden:o,facts:r}=t,{rate:i,isUsed:a}=Yr(t),c=[t.neighbourhood,Jr(t)].map(m=>m.describe(1)),[h,l]=["This run was trained with it.","This run was trained without it."],d=[{title:s<1/0?`Top-K: the best ${s}`:"Top-K: K is \u201Call\u201D, so nothing is dropped",when:"Acts in training and in evaluation.",how:"The same scores\
 always keep the same edges.",use:r.trainedK?`This run was trained with K=${r.trainedK}.`:l},{title:`Attention dropout: a random ${z(i,0)} go`,when:"Acts only in training.",how:`Each step draws again, and multiplies the kept weights by ${A(1/(1-i),2)}.`,use:a?h:l}],f=R(null),p=(m,g)=>m.show(c[g],{isHidden:o,key:g===0&&f.current});return u`
    <div ...${I({...n,kind:"Comparison"},{"beside-dropout":!0})}>
      <div class="about">
        <${_t} subject=${t} withPrediction=${!1} />
        <${W} class="plain unsaved" change=${Xr} hidden=${e.offered(Xr)===null}>Does top-K raise accuracy?<//>
      </div>
      <div class="compared">
        ${d.map(({title:m,when:g,how:$,use:_},w)=>u`
          <section>
            <div class="heading">
              <b class="model">${m}</b>
              ${w===1&&u`<${W} class="act unsaved" change="draw=${Ut(e)+1}">Draw again<//>`}
              <span><b>${g}</b> ${$} <span class="faint">${r.wasTrainedHere&&_}</span></span>
            </div>
            <${Pt} version="${t.key} ${Ut(e)} ${i}"
              draw=${y=>p(y,w)} />
          </section>`)}
      </div>
      <div class="key" ref=${f} />
      <${Yt} descriptions=${c} isHidden=${o} dropped="dropped" note=${t.caption} />
    </div>`}var[Zn,il,al]=[12,5,200];function ti({subject:n}){let{places:t,nodes:e}=n,s=t.length===1;return u`
    <div class=${K({fans:!0,several:!s})}>
      ${t.map(o=>u`
        <section>
          ${!s&&u`<b class="title">${e.label(o)}</b>`}
          <${ll} subject=${n} neighbourhood=${s?n.neighbourhood:n.neighbourhoodOf(o)} />
        </section>`)}
    </div>`}function cl(n){let t=1;for(;t/2>=Math.max(n[0].weight,2/n.length);)t/=2;return t}function ll({subject:n,neighbourhood:t}){let{nodes:e,showsAll:s,isHidden:o,head:r}=n,{all:i,node:a,uniform:c,root:h}=t;if(!i.length)return null;let l=n.places.length===1,d=l?n.chosen:void 0,f=s?al:l?Zn:il,m=i.length<=Math.min(f,Zn)+1?t.inStillOrder(i):i.filter((S,L)=>L<f||S===d),g=i.filter(S=>!m.includes(S)),$=g.some(S=>S.isKept),_=cl(i),w=r!=="mean"&&!!t.attention.scores&&!o,y=(S,L)=>o?"?":L?A(S):t.notKept,
v=S=>{let{source:L,weight:T,isKept:P,isLoop:B,origin:x}=S,[b,k,M]=[e.ids[L],e.label(L),u`<${Q} colour=${e.colour(L)} />`],F=o?{}:{dropped:!P,chosen:S===d},U=u`
      <${W} class="visit" change=${N({node:b,source:""})} aria-label="Go to ${k}"
        title="Go to this ${e.noun}">${M}<//>`;return u`
      <div class=${K({edge:!0,...F})} data-id=${b} data-go=${N({source:b})}>
        ${B?u`<span class="visit">${M}</span>`:U}
        <button class="source" title="${k} (${e.className(L)})">
          ${x===ot&&u`<small class="added">✕ false </small>`}${B?"Itself":k}
        </button>
        <small class="faint relation">${e.relation(L,a)}</small>
        ${w&&u`<span class="score faint">${A(S.score,2)}</span>`}
        <span class="weight">${y(T,P)}</span>
        <span class="track">
          <i class="bar" style=${{width:`${o?0:Math.min(100*T/_,100)}%`}} />
          <i class="tick" style=${{left:`${100*c/_}%`}} />
        </span>
      </div>`};return u`
    <div class="fan">
      <p class="fan-heading faint">
        <span class="source">Attends to</span>
        ${w&&u`<span class="score">score e</span>`}
        <span class="weight">weight α</span>
        <span class="scale" title="Bars end at ${A(_)}"><i class="tick" /> uniform ${A(c)}</span>
      </p>
      ${m.map(v)}
      ${g.length>0&&u`
        <div class="edge rest">
          <${W} class="source" change="all=true">${D(g.length,"more edge")}${$&&", together"}<//>
          <span class="weight">${y(j(g.map(S=>S.weight)),$)}</span>
          <span class="scale" />
        </div>`}
      ${h!==null&&u`
        <div class="rest root">
          <span class="source">Root path's share of the output</span>
          <span class="weight">${o?"?":z(h,0)}</span>
          <span class="scale" />
        </div>`}
    </div>
    ${s&&i.length>Zn+1&&u`<${W} class="plain unsaved" change="all=">Show only the strongest<//>`}`}var hl=2,dl=.005,pl=.25;function ei({subject:n}){let{chosen:t,nodes:e,facts:s,neighbourhood:o,edits:r}=n;if(!t)return u`<p class="faint">There is no edge to explain.</p>`;let{all:i,kept:a,attention:c}=o,{source:h,isKept:l,isCut:d,isLoop:f}=t;return u`
    <b class="title">${fl(n,t)}</b>
    ${!l&&!d&&a.length>0&&u`<p>Its attention score is not among the K best.</p>`}
    ${i.length===1&&l&&c.scores&&u`
      <p>It is the only edge, so the softmax gives it 1 whatever its score.</p>`}
    ${!d&&u`<${ul} subject=${n} edge=${t} />`}
    <p class="actions unsaved">
      ${s.canEditLinks&&!r.isFull&&u`<${W} change=${n.toggleLink(h)}>${d?"Restore it":"Cut it"}<//>`}
      ${!f&&u`<${W} change=${N({node:e.ids[h],source:""})}>Go to that ${e.noun}<//>`}
    </p>`}function fl(n,t){let e=n.name(t,70);return t.isCut?`The edge from ${e} is cut.`:t.isKept?`Why ${A(t.weight)} for ${e}?`:n.neighbourhood.isOff?`The edge from ${e} weighs 0, since its head is switched off.`:`Why is ${e} dropped?`}function ul({subject:n,edge:t}){let{facts:e,layer:s,head:o,heads:r,nodes:i,stage:a,neighbourhood:c}=n,h=(m,g)=>u`<p class="reason">${m} ${g}</p>`;if(e.whyNoSplit)return h(e.whyNoSplit);if(s>1)return h(`Layer ${s} scores mixtures of many ${i.noun}s' ${i.featureNoun}\
, so only in layer 1 can a score be split among them.`,u`<${W} class="plain" change="layer=1">Show layer 1<//>`);let l=e.network?.score_clip??1/0;if((o==="mean"?G(r):[o-1]).map(m=>c.attention.scores[t.row*r+m]).some(m=>Math.abs(m)>=Math.fround(l)))return h(`This edge's score was clipped at \xB1${l}, so its features no longer add up to it.`);let{vectors:f}=n;if(!f&&a.host.hasPython)return u`<p class="faint" aria-busy="true">Working it out…</p>`;let p=f?.split(t,o);return p?u`<${ml} subject=${n} ...${p} />`:
h(`This page does not hold the ${i.featureNoun} behind this edge.`)}function ml({subject:n,words:t,rest:e,own:s,score:o}){let{nodes:r}=n,i=(d,f)=>{let p=t.filter(([,m])=>f*m>=dl).sort((m,g)=>f*(g[1]-m[1]));return p.length?`${d} most by ${bs(p.slice(0,hl).map(([m])=>`\u201C${m}\u201D`))}`:""},a=[i("raised",1),i("lowered",-1)].filter(Boolean),c=Math.max(pl,...t.map(([,d])=>Math.abs(d))),h=new Set(r.hasWords?n.words:[]),l=`its other ${r.featureNoun} (${$t(e,2)}) and the target's own (${$t(s,2)})`;return u`
    <p class="reason">
      ${a.length?`Its attention score was ${a.join(", and ")}.`:`None of its named ${r.featureNoun} moved the attention score much.`}
    </p>
    <div class="shares">
      ${t.toSorted((d,f)=>f[1]-d[1]).map(([d,f])=>u`
        <span class=${K({word:!0,shared:h.has(d)})} title=${d}>${d}</span>
        <${pe} share=${f} largest=${c} text=${$t(f,2)} />`)}
    </div>
    <p class="faint sum">
      With ${l}, the score is ${A(o,2)}.
      ${t.some(([d])=>h.has(d))&&` Both ${r.noun}s have the words in bold.`}
    </p>`}function*gl({trace:n,facts:t}){yield*n.complete();let{edges:e,nodes:s,split:o}=n,r=l=>[...n.droppedHeads].filter(d=>d.startsWith(`${l},`)).length,i=t.heads.map((l,d)=>({...n.attention(d+1,0),headsOn:l-r(d+1)})),a=l=>[Lt,jt].includes(o[l])?s.labels[l]:-1,c={kept:0,within:0,across:0,added:0,addedKept:0},h=new Set;for(let l=0;l<e.source.length;l++){let[d,f]=[0,0];for(let $ of i){f+=$.headsOn*($.present?.[l]??1);for(let _=0;_<$.heads;_++)d+=$.kept[l*$.heads+_]}let[p,m,g]=[d/Math.max(f,1),e.source[l],
e.target[l]];c.kept+=p,p<1&&h.add(g),m!==g&&Math.min(a(m),a(g))>=0&&(c[a(m)===a(g)?"within":"across"]+=p),e.added[l]===ot&&([c.added,c.addedKept]=[c.added+1,c.addedKept+p]),l%4096===0&&(yield)}return{edges_kept:c.kept/e.source.length,nodes_affected:h.size/s.ids.length,within_class:c.within/(c.within+c.across),added_removed:1-c.addedKept/c.added}}function si({subject:n}){let{facts:t,trace:e,runner:s,parts:o,stage:r,nodes:i,isEdited:a}=n,c=!t.effect&&(o.layers??[]).map(_=>r.part(_)).every(Boolean),
h=lt(c&&e.key,()=>gl(n))??t.effect,[l,d]=[Us(),n.k<1/0?n.k:"all"],f=Vt(h&&l!==void 0?{...h,accuracy:l,k:d}:void 0);if(!f)return null;let p=[[f.edges_kept,"edges kept"],[f.nodes_affected,`${i.noun}s that lose any`],[f.within_class,"kept edges within a class"],[f.added_removed,"false links dropped"],[f.accuracy,"validation accuracy",Wt(f.accuracy,t.valNodes)]],m=t.trainedK??"all",g=a&&s.isAsTrained?t.accuracy:t.before?.accuracy,$=typeof g=="number"?`, which gives ${Wt(g,t.valNodes)}`:"";return u`
    <b class="title">The whole graph at K=${f.k}</b>
    <table class="facts">
      ${p.map(([_,w,y=z(_)])=>Number.isFinite(_)&&u`
        <tr><td class="number weight">${y}</td><td class="wide">${w}</td></tr>`)}
    </table>
    ${t.wasTrainedHere&&(m!==f.k||a)&&u`
      <p class="faint">It was trained with K=${m}${$}.</p>`}`}var $l={\u00F8:"o",\u0142:"l",\u0111:"d",\u0131:"i",\u00DF:"ss",\u03C2:"\u03C3"};function to(n){return n.normalize("NFKD").replace(new RegExp("\\p{Mn}","gu"),"").toLowerCase().replace(/[øłđıßς]/g,e=>$l[e]).trim().replace(/\s+/g," ")}function eo(n){return` ${n.replace(/[^\p{L}\p{N}]+/gu," ").trim()} `}function wl(n){return n.searchIndex??=n.ids.map((t,e)=>{let s=to(n.names?.[e]||t),o=n.hasWords?n.wordsOf(e).join(" "):"";return{title:s,inTitle:eo(s),anywhere:eo(`${s} ${to(o)}`)}})}function ni(n,t){
let e=to(t),s=eo(e),o=s.split(" ").filter(Boolean),r=wl(n),i=({title:c,inTitle:h,anywhere:l},d)=>n.ids[d]===t.trim()?0:c===e?1:/^\d*$/.test(e)?1/0:o.length?h.includes(s)?2:o.every(f=>h.includes(` ${f} `))?3:o.every(f=>l.includes(` ${f} `))?4:h.includes(s.trimEnd())?5:o.every(f=>c.includes(f))?6:o.every(f=>c.includes(f)||l.includes(` ${f}`))?7:1/0:c.includes(e)?2:1/0,a=r.map(i);return[...a.keys()].filter(c=>a[c]<1/0).sort((c,h)=>a[c]-a[h])}var oi=40,ri={ArrowDown:1,ArrowUp:-1,PageDown:8,PageUp:-8},so=class{constructor(t,e){let s=t.host.hasPython?void 0:t.page?.body?.parts,o=t.part(s?.edges)?.isComplete;this.held=o?.includes(0)?G(o.length).filter(r=>o[r]):void 0,this.nodes=et.of(t.part(this.held?s?.graph:e)),this.needsPython=t.host.hasPython&&this.nodes.ids.length<this.nodes.total}search(t){let[e,s]=[t?ni(this.nodes,t):[],new Set(this.held)];return this.held?e.filter(o=>s.has(o)):e}tally(t,e){let{noun:s,total:o}=this.nodes;if(this.
held){let r=`This file holds the edges of only ${this.held.length.toLocaleString("en-US")} of ${D(o,s)}`;return e?`${r}. Of those, these fit:`:t?`${r}, and none of them fits. They are:`:`${r}:`}return e?D(e,s):t.includes(",")||this.needsPython?"Press Enter to look.":`No ${s} fits.`}};function ve({block:n}){let t=C(),{label:e,graph:s,action:o,onChoose:r}=n,i={typed:"",isOpen:!1,moved:0,listed:oi},[a,c]=tt(i),h=a.typed.trim(),l=ct(()=>new so(t,s),[s,t.page?.body?.parts?.edges]),d=ct(()=>l.search(h),
[l,h]),{nodes:f,held:p}=l,m=p&&!d.length?p:d,g=m===d?0:-1,$=g+a.moved,_=a.isOpen&&!!(h||p),w=R(null);H(()=>{_&&(w.current?.scrollIntoView({block:"nearest"}),w.current?.querySelector("[aria-selected=true]")?.scrollIntoView({block:"nearest"}))},[_,h,$]);let y=x=>{let b=x.map(k=>f.ids[k]);r?r(b[0]):t.go(N({node:b,source:""})),c(i)},v=()=>{let x=()=>h.split(",").filter(M=>M.trim()).map(M=>l.search(M)[0]),b=m[$]===void 0?x():[m[$]];if((!l.needsPython||$>0)&&b.length&&b.every(M=>M!==void 0))return y(b);
if(!t.host.hasPython)return c({...a,isOpen:!0});t.act([o||"find",a.typed]),c(i)},S=x=>{if(x.key==="Escape"&&c({...a,isOpen:!1}),x.key==="Enter"&&(h||_&&m[$]!==void 0)&&v(),!ri[x.key]||!m.length)return;x.preventDefault();let b=Math.max(0,Math.min($+ri[x.key],m.length-1));c({...a,isOpen:!0,moved:b-g,listed:Math.max(a.listed,b+1)})},L=({currentTarget:x})=>c({...i,typed:x.value,isOpen:!0}),T=({currentTarget:{scrollTop:x,scrollHeight:b,clientHeight:k}})=>{b-x<2*k&&c({...a,listed:a.listed+oi})},P=f.vocabulary.
length&&f.hasWords?"title, word or id":"id or name",B=r||t.host.hasPython||t.page?.in_browser.includes("node");return u`
    <div ...${I(n)} hidden=${!B}>
      <input type="text" autocomplete="off" maxlength="400" aria-label=${e} placeholder="${e}: ${P}"
        value=${a.typed} onInput=${L} onFocus=${L} onKeyDown=${S}
        onBlur=${()=>c(x=>({...x,isOpen:!1}))} />
      <div class="popup" role="listbox" ref=${w} hidden=${!_} onScroll=${T}
        onPointerDown=${x=>x.preventDefault()}>
        <small class="faint tally">${l.tally(h,d.length)}</small>
        ${m.slice(0,_?a.listed:0).map((x,b)=>u`
          <div role="option" aria-selected=${b===$} onClick=${()=>y([x])}>
            <${Q} colour=${f.colour(x)} title=${f.className(x)} />${f.label(x)}
          </div>`)}
      </div>
    </div>`}var yl=1e-6,_l="Cut an edge with \u2702, or add one here, or by dragging on the whole graph or the second hop. What the network has learnt stays frozen.";function*vl({runner:{base:n},trace:t}){yield*n.complete(),yield*t.complete();let[e,s]=[0,0];for(let o=0;o<n.nodes.ids.length;o++){let[[r],[i]]=[n.likeliest(o),t.likeliest(o)];r[0]!==i[0]&&s++,(r[0]!==i[0]||Math.abs(r[1]-i[1])>yl)&&e++,o%256===0&&(yield)}return{moved:e,flipped:s}}function ii({subject:n}){let{nodes:t,edits:e,isEdited:s,trace:o,parts:r,
facts:i}=n,[a,c]=[lt(s&&o.key,()=>vl(n)),Us()],h=s?"Running the whole graph\u2026":_l;if(a&&(h=`The edits reach ${D(a.moved,t.noun)} and change ${D(a.flipped,"prediction")}.`),a&&Number.isFinite(c)){let[p,m]=[i.accuracy,c].map(g=>Wt(Number(g),i.valNodes));h+=` Validation accuracy goes from ${p} to ${m}.`}let l=p=>t.places.has(p)?`\u201C${it(t.label(t.places.get(p)),36)}\u201D`:p,d=([p,m,g])=>({head:`Switched head ${g} of layer ${m}`,paper:`Wrote ${l(st)}`,cut:`Cut ${l(m)} \u2013 ${l(g)}`,add:`Li\
nked ${l(m)} \u2013 ${l(g)}`})[p]??`Switched \u201C${g}\u201D ${p} in ${l(m)}`,f=p=>n.addLink(p);return u`
    <p class="reason">${h}</p>
    <${ve} block=${{kind:"Search",label:"Add a link from",graph:r.graph,action:"add",onChoose:f}} />
    <ol class="edits">${e.list.map(p=>u`<li>${d(p)}</li>`)}</ol>`}var bl=60,xl=5e-4;function*kl({runner:n,trace:t,edits:e,k:s,node:o,id:r},i){let[[a,c]]=t.likeliest(o),h=[];for(let l of i.slice(0,bl)){let d=yield*n.once(new wt([...e.list,["off",r,l]]),s);h.push([l,c-Number(new Map(d.likeliest(o)).get(a))])}return h.sort((l,d)=>d[1]-l[1])}function ai({subject:n}){let{nodes:t,node:e,trace:s,edits:o,id:r}=n,{columns:i}=s.pass.rows.get(e)??s.network.row(e),a=Array.from(i,y=>s.network.features.names[y]).filter(Boolean),c=[...new Set(a)],h=o.of("off").flatMap(([,y,v])=>y===
r&&!c.includes(v)?v:[]),l=lt(`${s.key} ${e}`,()=>kl(n,c)),d=new Map(l),f=Math.max(.05,...[...d.values()].map(Math.abs)),p=t.classes[s.likeliest(e)[0][0]],[m,g]=l?.[0]??["",0],$=g>=xl?`It rests most on \u201C${m}\u201D: without that, ${p} loses ${A(100*g,1)} points.`:"No one word matters by as much as a tenth of a point.",_=y=>{let[v,S]=[c.includes(y),d.get(y)];return u`
      <${ks} class="word" label=${y} isOn=${v} change=${n.changeTo(o.plus(v?"off":"on",r,y))} />
      <${pe} share=${S??0} largest=${f} text=${v?S===void 0?"":$t(100*S,1):"off"} />`},w=i.length-a.length;return u`
    <b class="title">Which words make it ${p}?</b>
    <p class="reason">${l?$:"Removing each word in turn\u2026"}</p>
    <div class="shares">${[...new Set([...h,...d.keys(),...c])].map(_)}</div>
    <p class="faint sum">
      Each bar is the points of probability that a word adds. Click a word to switch it off.
      ${w>0&&` This ${t.noun} also has ${D(w,"word")} with no name.`}
    </p>`}var Sl=[["s",""],["es",""],["ies","y"],["ied","y"],["ed","e"],["ed",""],["ing","e"],["ing",""]];var Ol=["even","found","well","will"],Ml=/<\/?(?:i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+)(?: [\w:-]+=[^<>]{0,200})? ?\/?>/gi,Al=/(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]/gu,Tl=new RegExp("((?:(?=[\\p{L}\\p{N}])[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005-\\u3007\\u3040-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}]\\p{M}*)+)","u"),El=/[\p{L}\p{N}](?:_*[\p{L}\p{N}\p{M}])*/gu,be=class n{static split(t){let e=r=>new DOMParser().
parseFromString(`<p>${r}`,"text/html").body.textContent;return t.replace(/&#?\w{1,8};/g,e).replace(Ml,"").normalize("NFC").replace(/\s+/g," ").trim().replace(Al,"").replace(/\u00ad|\u200c|\u200d/g,"").normalize("NFKC").toLowerCase().split(Tl).flatMap((r,i)=>{if(i%2===0)return r.match(El)??[];let a=r.match(new RegExp(".\\p{M}*","gu"));return a.length===1?a:a.slice(1).map((c,h)=>a[h]+c)})}static stems(t){let e=t.normalize("NFD").replace(/[\u0300-\u036f]/g,""),s=Sl.filter(([o])=>e.endsWith(o)).map(
([o,r])=>e.slice(0,-o.length)+r);return[e,...s.filter(o=>o.length>=4&&!Ol.includes(o))]}constructor(t){let e=t.map(i=>/\S\s+\S/.test(i)?[]:n.split(i)),s=e.flatMap((i,a)=>i.length===1?[[i[0],a]]:[]),o=e.flatMap((i,a)=>i.length>1?[[` ${i.join(" ")} `,a]]:[]),r=[...s.map(([i,a])=>[n.stems(i)[0],a]),...s.flatMap(([i,a])=>n.stems(i).map(c=>[c,a]))];[this.columns,this.stems,this.phrases]=[s,r,o].map(i=>new Map(i.reverse())),this.names=t}columnOf(t){return this.columns.get(t)??this.stems.get(n.stems(t).
find(e=>this.stems.has(e)))}wordsIn(t){let e=n.split(t),s=` ${e.join(" ")} `,o=[...this.phrases].filter(([r])=>s.includes(r)).map(([,r])=>r);return[...new Set([...o,...e.map(r=>this.columnOf(r))])].filter(r=>r>=0).sort((r,i)=>r-i).map(r=>this.names[r])}};var ci=3,xe,Xs=n=>["add","cut"].includes(n[0])&&n.includes(st,1);function oe(n,t=""){return`${n.change}&${N({node:st,source:t})}`}function Ys({edits:n,nodes:t}){let e=new Set;for(let[s,...o]of n.list.filter(Xs))e[s==="add"?"add":"delete"](o.find(r=>r!==st));return[...e].filter(s=>t.places.has(s))}function js(n,t,e,s=n.edits){return s.plus(t,...n.facts.direction==="both"?[e,st]:[st,e])}function Ll({runner:{nodes:n}},t){let e=G(n.ids.length).map(s=>n.names?.[s]===""?0:n.wordsOf(s).filter(o=>t.has(
o)).length);return[...e.keys()].filter(s=>e[s]).sort((s,o)=>e[o]-e[s])}function li({subject:n}){let{nodes:t,edits:e,stage:s,parts:o}=n,r=Ys(n),i=e.wordsOf(st,e.paper?.words),c=ct(()=>Ll(n,new Set(i)),[o.graph,String(i)]).slice(0,2*ci).map(f=>t.ids[f]).filter(f=>!r.includes(f)),h=f=>s.go(oe(r.includes(f)?e:js(n,"add",f),f)),l=f=>f.detail>1&&f.stopPropagation(),d=f=>{let[p,m]=[t.places.get(f),r.includes(f)],g=m?oe(js(n,"cut",f)):oe(js(n,"add",f),f);return u`
      <p class=${m?"":"suggested unsaved"}>
        <${W} class="act unsaved" change=${g} onClick=${l}>${m?"Uncite":"Cite"}<//>
        <${Q} colour=${t.colour(p)} title=${t.className(p)} />
        <span title=${t.label(p)}>${t.label(p)}</span>
      </p>`};return u`
    <${ve} block=${{kind:"Search",label:"Cite",graph:o.graph,onChoose:h}} />
    <div class="citations">${[...r,...c].slice(0,Math.max(r.length,ci)).map(d)}</div>`}function Nl({runner:{nodes:n,edges:t}},e){let s=i=>t.offsets[i+1]-t.offsets[i],o=G(n.ids.length).filter(i=>![-1,e].includes(n.labels[i])&&n.names?.[i]!=="").sort((i,a)=>s(a)-s(i)),r=new Map;for(let i of o)r.has(n.labels[i])||r.set(n.labels[i],n.ids[i]);return[...r.values()]}function hi({subject:n,label:t}){let{edits:e,parts:s}=n,o=Ys(n);o.some(h=>h===xe)||(xe=void 0);let r=ct(()=>Nl(n,t),[s.outcome,t]),i=r.findIndex(
h=>h===xe)+1,a=[...r.slice(i),...r.slice(0,i)].find(h=>!o.includes(h));if(a===void 0)return null;let c=e.without(h=>Xs(h)&&h.slice(1).some(l=>l===xe));return u`
    <${W} change=${oe(js(n,"add",a,c),a)} onClick=${()=>xe=a}
      title="A well-known paper of another class, chosen with no look at what it does to either model.">
      ${xe===void 0?"Add a false citation":"Try another false citation"}
    <//>`}function*di(n,t,e){let s=n.nodes.ids.length,o=t.without(a=>Xs(a)&&a[1]!==a[2]),[r]=(yield*n.once(t,e)).likeliest(s),[i]=(yield*n.once(o,e)).likeliest(s);return{model:n.facts.model,now:r,alone:i}}function*Cl(n,t){let{runner:e,edits:s,k:o,nodes:r}=n,i=[yield*di(e,s,o)],a=s.without(([c])=>c==="head");return t&&i.push(yield*di(t,a,t.ownK)),{verdicts:i,citedClasses:Ys(n).map(c=>Number(r.labels[r.places.get(c)]))}}function Il({nodes:{noun:n},facts:t},{verdicts:e,citedClasses:s}){if(!s.length)return"";
if(t.direction==="forward")return`In this run, messages go only from a ${n} to those that it cites. So its citations send it nothing.`;let o=s.filter(c=>c>=0&&e.every(({alone:h})=>h[0]!==c)).length,r=o?["resists","is misled"]:["keeps its answer","changes its answer"],i=e.map(({model:c,now:h,alone:l})=>`${c} ${r[+(h[0]!==l[0])]}`);return`${o?`It cites ${D(o,n)} of another class than its words suggest`:"With its citations"}: ${i.join("; ")}.`}function pi({subject:n}){let{stage:t,parts:e,facts:s,trace:o,
nodes:r,edits:i}=n,a=s.rival&&me.of(t,{parts:e.rival,facts:s.rival}),c=!!i.paper?.words.length,h=c&&(a||!s.rival)&&`${o.key} ${e.rival?.outcome}`,l=Vt(lt(h,()=>Cl(n,a)));if(!l||!c)return u`<div class="verdict" />`;let d=([f,p])=>u`
    <td title=${r.classes[f]}>
      <div><${Q} colour=${r.palette[f]} /><span>${r.classes[f]}</span> <b>${z(p,0)}</b></div>
    </td>`;return u`
    <div class="verdict">
      <table>
        <tr><th /><th class="faint">Words alone</th><th class="faint">With citations</th></tr>
        ${l.verdicts.map(({model:f,now:p,alone:m},g)=>u`
          <tr>
            <td>
              ${g===0?u`<b>${f}</b>`:u`<${W} class="plain" change=${s.rival?.change} title="Show this ${r.noun} under ${f}">${f}<//>`}
            </td>
            ${d(m)}${l.citedClasses.length?d(p):u`<td class="faint">It cites nothing yet.</td>`}
          </tr>`)}
      </table>
      <p class="actions unsaved">
        ${s.direction!=="forward"&&u`<${hi} subject=${n} label=${l.verdicts[0].alone[0]} />`}
      </p>
      <p class="reason">${Il(n,l)}</p>
    </div>`}var[Pl,Rl]=[80,6e3],Dl=200,ui="Your paper",mi=new Map,Js;function no({trace:n},{title:t,text:e}){let{features:s}=n.network;return s.vocabulary??=new be(s.names),{title:t.trim()||ui,words:s.vocabulary.wordsIn(`${t} ${e}`)}}function gi(n){let t=JSON.stringify(n.edits.paper);return n.facts.examples?.find(e=>JSON.stringify(no(n,e))===t)}function fi(n){let{paper:t}=n.edits;return Js?.draft??mi.get(JSON.stringify(t))??gi(n)??{title:t&&t.title!==ui?t.title:"",text:t?.words.join(" ")??""}}function Fl(n,t){
let{stage:e}=n,s=()=>{let o=no(n,t);mi.set(JSON.stringify(o),t),Js=void 0,e.go(oe(wt.in(e.query).withPaper(o.title,o.words)))};clearTimeout(Js?.timer),Js={draft:t,timer:setTimeout(s,Dl)}}function $i({subject:n}){let{title:t,text:e}=fi(n),s=o=>r=>Fl(n,{...fi(n),[o]:r.currentTarget.value});return u`
    <${Hl} subject=${n} />
    <div class="form unsaved">
      <input type="text" maxlength=${Pl} placeholder="A title" aria-label="Title" value=${t} onInput=${s("title")} />
      <textarea rows="2" maxlength=${Rl} placeholder="Paste an abstract, or type some words" aria-label="Abstract"
        value=${e} onInput=${s("text")} />
    </div>
    ${n.edits.paper&&u`
      <${Wl} subject=${n} />
      ${!n.isHidden&&u`<${pi} subject=${n} />`}
      <${li} subject=${n} />`}`}function Hl({subject:n}){let{edits:t,facts:e}=n,s=t.without(i=>i[0]==="paper"||i.includes(st,1)),o=(!t.paper||gi(n))&&e.examples?.length?e.examples:[],r=i=>oe(s.withPaper(i.title,no(n,i).words));return u`
    <p class="actions starts unsaved">
      ${o.length>0&&u`
        <span class="actions examples">
          <span class="faint">Try</span>
          ${o.map(i=>u`<${W} change=${r(i)}>${i.label}<//>`)}
        </span>`}
      ${t.paper&&u`<${W} class="plain discard" change="${s.change}&node=&source=">Discard<//>`}
    </p>`}function Wl({subject:{nodes:n,edits:t}}){let e=t.paper?.words??[],s=t.wordsOf(st,e),o=e.length-s.length,r=e.length?D(e.length,"word"):"none of these words";return u`
    <p class="chips known">
      <span class="faint">${`${n.title} knows ${r}${o>0?` (${o} switched off)`:""}${s.length?":":"."}`}</span>
      ${s.map(i=>u`<span class="chip">${i}</span>`)}
    </p>`}function Bl({facts:n,trace:t,head:e,edits:s}){if(n.leadsWithK)return n.effect||t.edges.isComplete.every(Boolean)?[{name:"effect",title:"The whole graph",View:si}]:[];let[o,r]=[e==="mean"?{head:1}:{},s.paper?{node:st,source:""}:{}];return[{name:"why",title:"Edge",View:ei},n.equations&&{name:"equation",title:"Equation",View:Ul,opening:o},t.pass&&n.hasWords&&{name:"words",title:"Words",View:ai},n.canEditLinks&&{name:"what-if",title:"What if",View:ii},t.pass&&n.canWrite&&{name:"write",title:"Write y\
our own",View:$i,opening:r}].filter(Boolean)}function wi({subject:n}){let t=Bl(n),e=t.find(({name:s})=>s===n.stage.value("at"))??t[0];return!e||n.isHidden&&e.name!=="write"?null:u`
    <div class="tabs unsaved" hidden=${t.length<2}>
      ${t.map(({name:s,title:o,opening:r})=>u`
        <${W} class="" change=${N({at:s,...r})} aria-pressed=${s===e.name}>${o}<//>`)}
    </div>
    <div class="panel ${e.name}" key=${e.name}><${e.View} subject=${n} /></div>`}function Ul({subject:n}){return u`
    ${n.head==="mean"&&u`<p>Each head has its own numbers. <${W} class="plain" change="head=1">Show head 1<//></p>`}
    <${Es} subject=${n} />`}var Kl=.2,zl=.95;function oo(n){return[Gl(n),yi(n.neighbourhood)].filter(Boolean).join(" ")}function yi({root:n}){return n===null?"":`Its root path bypasses attention, and gives ${z(n,0)} of the output.`}function Gl(n){let{neighbourhood:t,nodes:e}=n,{all:s,uniform:o}=t;if(!s.length)return`No edge leads into this ${e.noun}, so it aggregates nothing in this layer.`;if(!t.kept.length)return"This head is switched off, so it sends nothing.";let[r]=s,i=s.find(m=>!m.isLoop),[a,c]=[A(r.weight),D(s.length,
"edge")];if(!t.attention.scores)return`These weights are fixed, not learnt: the largest, ${a}, goes to ${n.name(r)}.`;let h=s.filter(m=>m.weight>=zl*r.weight),[l,d]=[`Of its ${c} it attends most to`,`where uniform is ${A(o)}`],f=`${A(h.at(-1).weight)} to ${a}`,p=`${l} ${n.name(r)}: an attention weight of ${a}, ${d}.`;return s.length===1?p=`It attends only to ${n.name(r)}, so there is no choice to make.`:r.weight-s.at(-1).weight<Kl*o?p=`It attends to its ${c} almost uniformly: every attention wei\
ght is close to ${A(t.total/s.length)}.`:h.length>1?p=`${l} ${h.length}, about equally: attention weights of ${f}, ${d}.`:r.isLoop&&i.isKept&&(p=`${l} itself (${a}), then to ${n.name(i)} (${A(i.weight)}).`),[p,bi(t),xi(n)].filter(Boolean).join(" ")}function _i(n){let{neighbourhood:t,nodes:e,node:s,k:o}=n,{all:r,kept:i}=t;if(!r.length||!i.length||!t.attention.scores)return oo(n);let a=r.filter(d=>!d.isKept),c=D(r.length,"edge"),h=[`It keeps ${i.length} of its ${c}.`];i.length>o?h[0]=`Each head ke\
eps ${o} of its ${c}; between them they keep ${i.length}.`:a.length||(h[0]=`It has ${c} and loses none.`);let l=a.filter(({source:d})=>e.labels[d]>=0&&e.labels[d]!==e.labels[s]);return a.length&&e.labels[s]>=0&&h.push(`Of the ${a.length} dropped, ${l.length} came from another class.`),[...h,bi(t),xi(n),yi(t)].filter(Boolean).join(" ")}function vi(n){let{places:t,nodes:e}=n,s=t.map(i=>new Set(n.neighbourhoodOf(i).kept.map(({source:a})=>a))),o=[...s[0]].filter(i=>s.every(a=>a.has(i)));if(!o.length)
return`These ${t.length} have no source in common.`;let r=o.slice(0,2).map(i=>`\u201C${it(e.label(i),50)}\u201D`);return o.length>2&&r.push(`${o.length-2} more`),`${t.length===2?"Both":`All ${t.length}`} attend to ${bs(r)}.`}function bi({all:n,uniform:t}){let e=n.filter(i=>i.origin===ot),s=e.reduce((i,a)=>i+a.weight,0);if(!e.length)return"";let[o,r]=[D(e.length,"false link"),z(e.length*t,0)];return`In all, ${z(s,0)} goes to its ${o}; uniform weights would give ${r}.`}function xi({neighbourhood:n}){
if(Math.abs(n.total-1)<.005)return"";let t=n.headsOff?"a head that is off counts as 0":"this model does not renormalise what top-K keeps";return`The weights sum to ${A(n.total,2)}, since ${t}.`}var Vl=n=>u`<${Qn(n.subject)?Zr:ql} ...${n} />`,ki=Rt(Vl,n=>Qn(n)?Qr(n):n.places.length>1?vi(n):n.facts.leadsWithK?_i(n):oo(n));function ql({block:n,subject:t}){let{stage:e,places:s,nodes:o,facts:r,isHidden:i}=t,a=e.value("map")==="true"?"map":e.value("list")==="true"?"list":"near",[c,h]=[R(null),R(a)];H(()=>{h.current=a});let l=a==="near"?s.map(f=>Ws(t,f)):[],d=(f,p)=>{let m=$=>c.current?.pointOf($,f.frame),g=p?{isHidden:i}:Bs(t);a==="near"?f.show(l[p],{...g,enterFrom:h.current==="map"?m:null}):
a==="map"&&h.current==="near"&&f.leave(m)};return u`
    <div ...${I(n)} data-mode=${a} data-at=${e.value("at")}
      onPointerOver=${e.value("at")==="equation"?Ts:null}>
      <div class="main">
        <p class="drawn">${t.caption}</p>
        <${jl} subject=${t} isShown=${a==="map"} handle=${c} />
        <div class=${K({"pictures-of-nodes":!0,several:s.length>1})}>
          ${s.map((f,p)=>u`
            <section>
              ${s.length>1&&u`<b class="title">${o.label(f)}</b>`}
              <${Pt} version="${t.key} ${a}" draw=${m=>d(m,p)}
                wheel=${!r.leadsWithK} onLink=${m=>t.addLink(m)} />
            </section>`)}
        </div>
        ${a==="list"&&u`<${ti} subject=${t} />`}
      </div>
      ${a==="near"&&u`<${Yt} descriptions=${l} isHidden=${i} />`}
      <div class="side">
        <${_t} subject=${t} />
        <${wi} subject=${t} />
        ${a==="near"&&u`<${Xl} subject=${t} />`}
      </div>
    </div>`}function jl({subject:n,isShown:t,handle:e}){let{stage:s,trace:o,layer:r,head:i,nodes:a,isHidden:c,facts:h}=n,[l,d]=[R(n),R(void 0)];l.current=n;let f=()=>l.current.places.map($=>l.current.nodes.ids[$]),p=$=>l.current.addLink($),{root:m,drawing:g}=ut(($,_)=>new Dt($,s,_,f,p));return Kn(t?o:void 0),H(()=>{if(e.current=g.current,!t)return;let $=[o.key,r,i].join();if(d.current?.key!==$&&o.isWhole){let y=Vr(n),v=h.leadsWithK?qr($,y,o):Jn($,y,o.edges);d.current={key:$,trace:o,ink:v}}let _=d.
current?.trace.nodes.key===a.key?d.current:{trace:o},w=s.value("colour");g.current.showTrace(_.trace,f(),{colour:w,ink:c?void 0:_.ink})}),u`<div class="scene" ref=${m} onDblClick=${()=>s.go("map=")} />`}function Xl({subject:n}){let{root:t,drawing:e}=ut((s,o)=>new Vs(s,o));return H(()=>e.current.show(n.nodes,n.node)),u`
    <div class="inset">
      <button class="unsaved" ref=${t} data-go="map=true&list=" title="Show the whole graph" aria-label="Go out to the map" />
    </div>`}var Si=10,Yl=8,Jl=16,[Ql,ro,Zl]=[41,6,6];function Qs({trace:n,node:t,facts:e},s){let o=new Bt(n,t,s,"mean"),{all:r,attention:i,uniform:a}=o,c=G(e.heads[s-1],1),h=new Map(r.map(g=>[g,Math.max(...c.map($=>vt(i,g.row,$).weight))])),l=g=>h.get(g)??0,d=r.toSorted((g,$)=>Number($.isLoop)-Number(g.isLoop)||l($)-l(g)),f=o.inStillOrder(d.slice(0,Si)),p=Math.max(Math.min(2*a,1),...f.map(l)),m=c.filter(g=>n.droppedHeads.has(`${s},${g}`));return{layer:s,heads:c,off:m,attention:i,edges:f,rest:d.slice(Si),top:p}}
function re({facts:n,id:t},{layer:e,head:s,source:o="",list:r}){let[i,a]=n.equations?["arithmetic",s==="mean"?1:s]:["explore",s];return N({page:"attention",view:i,node:t,at:"",map:"",layer:e,head:a,source:o,list:r||""})}function io({subject:n,spokes:t,head:e,isWritten:s,isAlone:o}){let{nodes:r,node:i,isHidden:a}=n,{layer:c,heads:h,off:l,attention:d,edges:f,rest:p,top:m}=t,g=f.length+ +(p.length>0),$=e==="mean"?l.length===h.length:l.includes(e),_=s&&g>Yl,w=x=>[Math.sin(2*Math.PI*x/g),-Math.cos(2*
Math.PI*x/g)],y=(x,b=_?.85:1)=>w(x).map(k=>50+Ql*b*k),v=(x,b)=>{let[k,M]=w(x),[F,U]=_?y(x):y(x,.58),q=Math.abs(k)>.1&&Math.abs(k)<.6?.3*Math.sign(k):0,Y=_?Math.sign(M):0;return u`
      <text class="weight" x="${F}%" y="${U+Y*ro}%" dx="${q}em" dy="${.35+.5*Y}em">
        ${a?"?":A(b,2)}
      </text>`},S=x=>`${(.4+Zl*Math.min(x/m,1.5)).toFixed(2)}%`,L=({row:x,source:b,isLoop:k,origin:M},F)=>{let{weight:U,isKept:q}=vt(d,x,e),[[Y,E],V,pt]=[y(F),r.ids[b],q&&!a],zt=K({spoke:!0,inked:pt,dashed:!q&&!a});return u`
      <g class=${zt} data-id=${V} data-go=${o?re(n,{layer:c,head:e,source:V}):void 0}>
        <line x1="50%" y1="50%" x2="${Y}%" y2="${E}%" stroke-width=${pt?S(U):1} />
        <circle class=${k?"own":""} cx="${Y}%" cy="${E}%" r="${ro}%" fill=${r.colour(b)}
          data-go=${o&&!k?N({node:V,source:""}):void 0} />
        ${s&&!k&&!o&&u`<text class="number" x="${Y}%" y="${E}%" dy="0.35em">${ao(t,F)}</text>`}
        ${s&&(q||a)&&v(F,U)}
        ${s&&u`<title>${k?"Itself":r.label(b)}${M===ot?" (a false link)":""}</title>`}
      </g>`},T=j(p.map(({row:x})=>vt(d,x,e).weight)),[P,B]=y(f.length);return u`
    <${W} class="star" change=${re(n,{layer:c,head:e})}
      title="Layer ${c}, ${e==="mean"?"mean of the heads":`head ${e}`}">
      <svg>
        ${f.map(L)}
        ${p.length>0&&u`
          <g class="spoke rest">
            <line x1="50%" y1="50%" x2="${P}%" y2="${B}%" stroke-width=${a?1:S(T)} />
            <circle cx="${P}%" cy="${B}%" r="${ro}%" />
            ${s&&v(f.length,T)}
          </g>`}
        <circle class="own" cx="50%" cy="50%" r="8%" fill=${r.colour(i)} />
      </svg>
      ${$&&u`<b class="off">off</b>`}
    <//>`}function ao({edges:n},t){return n[0].isLoop?t:t+1}function Zs({subject:n,spokes:t,isWritten:e,chosen:s,beside:o}){let r=t.heads.length,i=h=>Math.min(r,Math.ceil(Math.sqrt(h*r))),a=e&&!n.isHidden&&n.trace.rootShares(t.layer,n.node),c={"--tall":i(.5),"--square":i(1),"--wide":i(2),"--flat":i(8)};return u`
    <div class=${K({stars:!0,many:r>Jl})} style=${c}>
      ${t.heads.map(h=>u`
        <div class=${K({head:!0,chosen:h===s})}>
          <span class="caption">${e?`Head ${h}`:h}</span>
          <${io} subject=${n} spokes=${t} head=${h} isWritten=${e} />
          ${o?.(h)}
          ${a&&u`<span class="caption root">root path ${z(a[h],0)}</span>`}
        </div>`)}
    </div>`}function tn({subject:{nodes:n,node:t,trace:e,isHidden:s},layers:o,children:r}){let i=o.some(({heads:d,off:f,edges:p,attention:m})=>d.some(g=>!f.includes(g)&&p.some(({row:$})=>!vt(m,$,g).isKept))),a=!s&&o.some(({layer:d})=>e.rootShares(d,t)),c=o.some(({edges:d})=>d[0]?.isLoop),h=Math.max(0,...o.map(d=>d.rest.length)),l=o.some(({attention:d})=>d.scores)?"more attention":"more weight";return u`
    <p class="legend">
      <span class="itself"><${Q} colour=${n.colour(t)} />this ${n.noun}${c&&" (also its own neighbour)"}</span>
      ${!s&&u`<span><i class="edge" />thicker: ${l}</span>`}
      ${!s&&i&&u`<span><i class="dashed" />dropped by top-K</span>`}
      ${h>0&&u`<span><i class="dot rest" />${h} more, together</span>`}
      ${a&&u`<span>root path: the share of the output that goes around the edges</span>`}
      ${r}
    </p>`}var[th,Ai]=[10,128],[eh,sh]=["132 76 240","13 148 136"],nh={GAT:"a graph attention network",GATv2:"a graph attention network","C-GAT":"a constrained graph attention network",GCN:"a graph convolutional network"},Ti=Rt(ih,oh);function oh({nodes:n,facts:t,k:e}){let{noun:s,featureNoun:o,title:r,total:i}=n,a=`${t.model}, ${nh[t.model]??"a graph neural network"},`,c=`the ${D(i,s)} of the data set \u201C${r}\u201D`,h=n.classes.length?`sorts ${c} into ${n.classes.length} classes`:`describes ${c}`,l=`${a}\
 ${h}: it mixes each ${s}'s ${o} with those of linked ${s}s`;if(!t.hasScores||t.network?.scoring==="uniform")return`${l}, using fixed weights.`;let[d]=t.heads,f=d>1?`learns ${d} ways to weigh them (its heads)`:"learns how to weigh them";return e===1/0?`${l}, and ${f}.`:`${l}, ${f}, and keeps only the best K=${e}${d>1?" in each":""}.`}function rh(n,t){let{pass:e}=n.trace;return e?{values:e.hidden(t,n.node),isJoined:e.layer(t).concat}:co(n)?.layers[t-1]}function co({stage:n,parts:t,trace:e,id:s}){
let o=n.part(t.outputs);return o?.id===s&&e.outcome?o:void 0}function ih({block:n,subject:t}){let{stage:e,parts:s,facts:o,nodes:r,isHidden:i}=t,a=o.heads.length,c=Math.max(1,Math.min(t.layer,a-1)),h=Math.min(c+1,a),l=w=>!s.layers||e.part(s.layers[w-1]),[d,f]=[c,h].map(w=>l(w)&&Qs(t,w)),p=c<a||n.has_dense_ends,m=p&&!i?rh(t,c):void 0,g=m&&ch(t,c,m),$=(w,y,v)=>w<=y&&u`<${Oi} change="layer=${v}" text=${w===y?`Layer ${w}`:`Layers ${w} to ${y}`} />`,_=n.has_dense_ends&&u`<${Oi} text="Dense layer" />`;
return u`
    <div ...${I({...n,isStale:n.isStale||!d||!f})}>
      <${_t} subject=${t} withPrediction=${!1} />
      <div class="network">
        <div class="way">
          <${ah} subject=${t} />
          ${_}${$(1,c-1,c-1)}
          ${d&&u`<${Mi} subject=${t} spokes=${d} cells=${g} showsEach />`}
          ${p&&u`<${lh} subject=${t} layer=${c} cells=${g} />`}
          ${h>c&&f&&u`<${Mi} subject=${t} spokes=${f} />`}
          ${$(h+1,a,h)}${_}
          ${r.classes.length>0&&u`<${hh} subject=${t} />`}
        </div>
      </div>
      <${tn} subject=${t} layers=${[d,f].filter(Boolean)}>
        ${g&&u`<span class="signs"><i class="square plus" />above 0<i class="square minus" />below 0</span>`}
        <span class="faint hint unsaved">Click any part to open its arithmetic.</span>
      <//>
      <div class="aside"><${ht} block=${n.aside} /></div>
    </div>`}function Ve({name:n,title:t,note:e,change:s,children:o}){return u`
    <i class="onward">→</i>
    <section class=${n} data-go=${s}>
      <p class="heading" title=${e}><${W} class="step" change=${s}>${t}<//><span class="caption">${e}</span></p>
      <div class="content">${o}</div>
    </section>`}function Oi({text:n,change:t}){return u`<i class="onward">→</i><${t?"button":"span"} class="fold" data-go=${t}>${n}<//>`}function ah({subject:n}){let{nodes:t,node:e,id:s,facts:o,words:r,trace:i}=n,a=N({page:"attention",view:"explore",node:s,at:"words",list:""}),c=i.pass?i.pass.rows.get(e)??i.network.row(e):co(n)?.input;if(t.hasWords||r.length){let l=c?`it has ${c.columns.length} of ${o.features.toLocaleString("en-US")}`:"";return u`
      <${Ve} name="inputs" title=${t.hasWords?"Words":"Input"} note=${l} change=${a}>
        <p class="chips">
          ${r.map(d=>u`<span class="chip" title=${d}>${d}</span>`)}
          ${!r.length&&u`<span class="faint">It has no word with a name.</span>`}
        </p>
      <//>`}let h=new Float32Array(Math.min(o.features,Ai));for(let l of G(c?.columns.length??0))h[c.columns[l]]=c.values[l];return u`
    <${Ve} name="numbers" title="Input" note=${Ei(h.length,o.features)} change=${a}>
      ${c&&u`<span class="cells">${Li(h,h)}</span>`}
    <//>`}var Ei=(n,t)=>`${n<t?`${n} of `:""}${D(t,"number")}`;function Li(n,t){let e=Math.max(...t.map(Math.abs))||1,s=o=>`rgb(${o<0?sh:eh} / ${(Math.abs(o)/e).toFixed(3)})`;return Array.from(n,o=>u`<i style=${{backgroundColor:s(o)}} />`)}function ch(n,t,{values:e,isJoined:s}){let o=s?n.facts.heads[t-1]:1,r=e.length/o,i=Math.min(r,Math.ceil(Ai/o));return{parts:o,draw:c=>u`
    <${W} class="cells" change=${re(n,{layer:t,head:c,list:!0})} title="The sums of head ${c}">
      ${Li(e.subarray((c-1)*r).subarray(0,i),e)}
    <//>`,note:Ei(o*i,e.length)}}function Mi({subject:n,spokes:t,cells:e,showsEach:s}){let{layer:o,heads:r,edges:i}=t,a=s&&r.length>1,c=r.length>1?"mean":1,h=o===1?"weighs the neighbours":`reaches ${o} links away`,l=a?`each of ${r.length} heads ${h}`:`mean of ${r.length} heads, ${o} links away`,d=i.length?r.length>1?l:h:"no edge leads here",f=n.isHidden?0:n.trace.rootShares(o,n.node)?.[0]??0,p=e?.parts===r.length?e.draw:void 0;return u`
    <${Ve} name=${K({layer:!0,several:a})} title="Layer ${o}" note=${d}
      change=${re(n,{layer:o,head:c})}>
      ${a?u`<${Zs} subject=${n} spokes=${t} beside=${p} />`:u`<${io} subject=${n} spokes=${t} head=${c} isWritten isAlone />`}
      ${f>0&&u`<p class="caption root">root path ${z(f,0)}</p>`}
    <//>`}function lh({subject:n,layer:t,cells:e}){let s=re(n,{layer:t,head:1,list:!0}),o=e?.note??(n.isHidden?"?":"not known");return u`
    <${Ve} name="numbers output" title=${e&&e.parts>1?"Joined":"Features"} note=${o} change=${s}>
      ${e&&G(e.parts,1).map(e.draw)}
    <//>`}function hh({subject:n}){let{nodes:t,node:e,trace:s,facts:o,isHidden:r,showsAll:i}=n,a=co(n)?.probabilities,c=a?G(a.length).map($=>[$,a[$]]):s.likeliest(e),h=r?c.toSorted(($,_)=>$[0]-_[0]):c.toSorted(($,_)=>_[1]-$[1]),l=h.slice(0,i?void 0:th).sort(($,_)=>$[0]-_[0]),d=t.classes.length-l.length,f=$=>r?"?":z($),p=([$,_])=>{let w=!r&&$===h[0][0];return u`
      <div class=${K({class:!0,best:w})} title=${t.classes[$]}>
        <span class="label"><${Q} colour=${t.palette[$]} />${t.classes[$]}</span>
        ${w&&u`<${Os} nodes=${t} node=${e} predicted=${$} />`}
        <span class="probability">${f(_)}</span>
        <span class="track">
          <i class="bar" style=${{width:r?0:`${100*_}%`,background:t.palette[$]}} />
        </span>
      </div>`},m=re(n,{layer:o.heads.length,head:"mean",list:!0}),g=c.length?"a probability for each":"not known under this K";return u`
    <${Ve} name="classes" title="Class" note=${g} change=${m}>
      ${l.map(p)}
      ${c.length>0&&d>0&&u`
        <${W} class="class faint" change="all=true">
          <span class="label">${d} more</span>
          <span class="probability">${f(Math.max(0,1-j(l.map(([,$])=>$))))}</span>
        <//>`}
    <//>`}var[dh,ph]=[12,200],fh=1.1,Ni=Rt(uh,gh);function uh({block:n,subject:t}){let{heads:e,facts:s,isHidden:o,neighbourhood:r,stage:i}=t,a=i.value("list")==="true"?$h:mh;return u`
    <div ...${I(n)}>
      <${_t} subject=${t} />
      ${r.all.length>0&&u`<${a} subject=${t} />`}
      ${e>1&&s.canDropHeads&&!o&&u`<${yh} subject=${t} />`}
    </div>`}function mh({subject:n}){let{nodes:t,layer:e,head:s,heads:o}=n,r=Qs(n,e),i=({source:c,isLoop:h,origin:l},d)=>!h&&u`
    <${W} class="" change=${N({node:t.ids[c],source:""})} title=${t.label(c)}>
      <b>${`${ao(r,d)} `}</b><${Q} colour=${t.colour(c)} title=${t.className(c)} />
      ${l===ot&&u`<b class="added">${"\u2715 false "}</b>`}${t.label(c)}
    <//>`,a=new Map(r.edges.map(({source:c})=>[t.className(c),t.colour(c)]));return u`
    <${Zs} subject=${n} spokes=${r} chosen=${o>1&&s} isWritten />
    <p class="sources">${r.edges.map(i)}</p>
    <${tn} subject=${n} layers=${[r]}>
      ${[...a].map(([c,h])=>u`<span><${Q} colour=${h} />${c}</span>`)}
    <//>`}function Ci({neighbourhood:{all:n,attention:t},heads:e}){return G(e,1).map(s=>{let o=n.map(a=>({edge:a,weight:vt(t,a.row,s).weight})),[r,i]=o.sort((a,c)=>c.weight-a.weight);return r?.weight>(i?.weight??0)?r:void 0})}function gh(n){let{neighbourhood:t,heads:e,layer:s}=n,{all:o,attention:r,uniform:i}=t;if(o.length<2)return`With ${D(o.length,"edge")}, no head has a choice to make.`;if(e===1)return`Layer ${s} has only one head.`;if(n.neighbourhoodOf(n.node,"mean").isOff)return"Every head o\
f this layer is switched off.";if(!r.scores)return"These weights are fixed, not learnt.";let a=Ci(n),c=f=>a.filter(p=>p?.edge===f).length,h=o.filter(c).sort((f,p)=>c(p)-c(f)||f.source-p.source);if(!h.length)return"In every head, the largest attention weight is shared by several edges.";let d=[`The largest attention weight goes to ${h[0].isLoop?"its self-loop":n.name(h[0])} in ${c(h[0])} of the ${e} heads.`];return h.length>1&&d.push(`The other heads have ${D(h.length-1,"other favourite")}.`),a.every(
f=>f&&f.weight<=fh*i)&&d.push("But no head goes a tenth above the uniform weight."),d.join(" ")}function $h({subject:n}){let{neighbourhood:t,heads:e,nodes:s,node:o,layer:r,trace:i,showsAll:a,isHidden:c}=n,{all:h,attention:l,uniform:d,total:f}=t,p=Ci(n),m=e>1?["mean",...G(e,1)]:[1],g=(x,b)=>vt(l,x.row,b),$=h.toSorted((x,b)=>g(b,"mean").weight-g(x,"mean").weight||x.source-b.source),_=[...new Set([...p.flatMap(x=>x?.edge??[]),...$])],w=_.slice(0,Math.max(a?ph:dh,e)),y=_.slice(w.length),v=m.filter(x=>n.
neighbourhoodOf(o,x).isOff),S=l.scores?d:f/h.length,L=i.rootShares(r,o),T=!c&&m.some(x=>!v.includes(x)&&w.some(b=>!g(b,x).isKept)),P=(x,b)=>{let{weight:k,isKept:M}=g(x,b);if(c)return u`<i class="cell">?</i>`;if(!M)return u`<i class="cell faint">${v.includes(b)?"off":"\u2013"}</i>`;let F={cell:!0,minus:k<S,leader:b!=="mean"&&p[b-1]?.edge===x};return u`<i class=${K(F)} style=${Ms((k/(S||1)-1)/2)}>${A(k)}</i>`},B=x=>x.map(b=>u`<td><i class="cell">${c?"?":b}</i></td>`);return u`
    <div class="body spread" style=${{"--rows":1+w.length+ +(y.length>0)+ +!!L}}>
      <table class="grid heads" style=${{"--columns":m.length}}>
        <thead>
          <tr>
            <th class="faint name">Attends to</th>
            ${m.map(x=>u`
              <th>
                <${W} class="" change=${N({head:x})} aria-pressed=${x===n.head}>
                  ${x==="mean"?"Mean":`Head ${x}`}
                <//>
              </th>`)}
          </tr>
        </thead>
        <tbody>
          ${t.inStillOrder(w).map(x=>u`
            <tr>
              <${Ss} nodes=${s} edge=${x}
                change=${x.isLoop?void 0:N({node:s.ids[x.source],source:""})} />
              ${m.map(b=>u`<td>${P(x,b)}</td>`)}
            </tr>`)}
          ${y.length>0&&u`
            <tr class="faint">
              <td class="name"><${W} class="" change="all=true">${y.length} more, together<//></td>
              ${B(m.map(x=>A(j(y.map(b=>g(b,x).weight)))))}
            </tr>`}
          ${L&&u`
            <tr class="root">
              <td class="name">Root path's share of the output</td>
              ${B(m.map((x,b)=>z(L[b],0)))}
            </tr>`}
        </tbody>
      </table>
    </div>
    <p class="caption">
      ${`Violet is above the ${l.scores?"uniform":"mean"} weight of ${A(S)}, and teal below it. `}
      Each head's largest is in bold.${T&&" A dash is an edge that top-K drops."}
    </p>`}function*wh({runner:n,k:t,layer:e,heads:s},o){let r=yield*(yield*n.once(o,t)).accuracy(),i=[];for(let a of G(s,1)){let c=yield*n.once(new wt([...o.list,["head",`${e}`,`${a}`]]),t);i.push(r-(yield*c.accuracy()))}return i}function yh({subject:n}){let{layer:t,heads:e,edits:s,trace:o,facts:r,parts:i,k:a}=n,c=s.without(([m])=>m==="head"),h=o.pass&&!r.isLive&&[i.outcome,c.change,a,t].join(),l=lt(h,()=>wh(n,c))??r.losses?.[t],d=m=>l?.[m-1]||0,f=G(e,1).sort((m,g)=>d(g)-d(m)),p=Math.max(.02,...f.
map(m=>Math.abs(d(m))));return u`
    <div class="ranking-of-heads">
      <b>Accuracy lost without each head</b>
      <p class="caption">In points, on validation nodes.</p>
      <div class="shares">
        ${f.map(m=>u`
          <${ks} label="Head ${m}" isOn=${!o.droppedHeads.has(`${t},${m}`)}
            change=${n.changeTo(s.plus("head",t,m))} />
          <${pe} share=${d(m)} largest=${p} text=${l?$t(100*l[m-1],1):"\u2026"} />`)}
      </div>
      <p class="caption unsaved">Click a head to switch it off.</p>
    </div>`}var Ii=new Map;function Pi({block:n}){let t=C(),{title:e,ask:s,say:o,remark:r,buttons:i,here:a,usual:c}=n,h=t.differences(a).some(l=>!(l in c)||t.value(l)!==c[l]);return u`
    <div ...${I(n,{answered:o})}>
      <div class="words">
        <p class="ask"><b>${e} </b><span dangerouslySetInnerHTML=${{__html:s}} /></p>
        ${n.guesses.length>0&&u`<${_h} block=${n} />`}
        <p class="say" dangerouslySetInnerHTML=${{__html:o}} />
        <p class="remark">${r}</p>
        <p class="remark" hidden=${!h}>
          ${"You have moved the view since, so its numbers may differ. "}
          <button class="plain" onClick=${()=>t.go(a)}>Go back to the step</button>
        </p>
      </div>
      <${ht} block=${i} />
    </div>`}function _h({block:{title:n,guesses:t,right:e,onward:s}}){let o=C(),r=Ii.get(n);if(e!==null)return r&&u`
      <p class=${K({guessed:!0,right:r===e,wrong:r!==e})}>
        ${r===e?`\u2713 You guessed right: ${t[r-1]}`:`\u2715 You guessed: ${t[r-1]}`}
      </p>`;let i=a=>{Ii.set(n,a),o.go(s)};return u`
    <p class="actions guesses">${t.map((a,c)=>u`<button class="act" onClick=${()=>i(c+1)}>${a}</button>`)}</p>`}function Ri({block:n}){let t=C(),e=R(n.nodes);e.current=t.nodes(n.nodes);let{root:s,drawing:o}=ut((r,i)=>new Dt(r,t,i,()=>e.current));return H(()=>{let r=t.part(n.ink),i=r&&(r.ink??=jr(n.ink,r)),a=t.value("colour")??n.colour;o.current.show(n.parts,e.current,{colour:a,marks:n.marks,ink:i})}),u`<div ...${I(n)}><div class="scene" ref=${s} /></div>`}var vh=3;function lo({stage:n,parts:t,trace:e,facts:s}){let o=e.pass&&n.part(t.initial);if(!o)return;let r=()=>Object.entries(o).map(([i,{levels:a,step:c}])=>[i,Float32Array.from(new Int8Array(a),h=>h*c)]);return e.network.untrained??=new Nt(s.network,Object.fromEntries(r()),e.network.features),e.pass.untrained??=new Ct(e.network.untrained,e.edges,e.pass)}function bh({stage:n,node:t,nodes:e,layer:s,heads:o,trace:r},i){let[a,c]=[r.edges.offsets[t],r.edges.offsets[t+1]],h=new Set(r.edges.source.slice(
a,c)).add(t),l=G(e.ids.length).filter(m=>!h.has(m)),d=G(Math.min(vh,l.length)).flatMap(m=>l.splice(Math.floor(qs(t,Ut(n),m)*l.length),1)),{scores:f,kept:p}=i.attention(s,t);return{scores:f.subarray(a*o,c*o),kept:p.subarray(a*o,c*o),negatives:d.map(m=>e.tag(m)),negativeScores:d.flatMap(m=>i.pairScores(s,m,t))}}function en(n,t){let{stage:e,parts:s,trace:o,nodes:r,node:i,layer:a,heads:c,neighbourhood:h}=n,l=t?lo(n):o.pass;if(t&&l&&!l.network.isLazy&&!l.isWhole)return;let d=!o.pass&&e.part(t?s.initial:
s.samples),f=d&&d.id===n.id&&d.layer===a&&d.draw===Ut(e),p=l?bh(n,l):f&&d;if(!p)return;let m=y=>y*c+Number(n.head)-1,g=y=>[Lt,jt].includes(o.split[y])?r.labels[y]:-1,$=y=>Math.min(g(y),g(i))<0?"unknown":g(y)===g(i)?"same":"other",_=h.inStillOrder(h.all).map(y=>{let v=m(y.row-o.edges.offsets[i]);return{...r.tag(y.source),kind:$(y.source),score:p.scores[v],isLoop:y.isLoop,isDropped:!(t?p.kept[v]:y.isKept),isTraining:o.split[y.source]===Lt,origin:y.origin}}),w=(y,v)=>({...y,kind:"negative",score:p.
negativeScores[m(v)]});return _.concat(p.negatives.map(w))}var sn={class:[({kind:n})=>n==="same",({kind:n})=>n==="other"],graph:[({kind:n,isLoop:t})=>!t&&(n==="same"||n==="unknown"),({kind:n})=>n==="negative"]};function nn({stage:n,facts:t},e,s){let o=t.margins.sizes[s],[r,i]=sn[s].map(g=>e.filter(g).sort(($,_)=>$.score-_.score));if(!r.length||!i.length)return;let[a,c]=[0,0];for(let{score:g}of r){for(;c<i.length&&i[c].score+o<=g;)c++;a+=c}let[h,l]=[r[0],i[i.length-1]],d=r.find(({id:g})=>g===n.value(
"source"))??h,f=i.find(({id:g})=>g===n.value("against"))??l,p=Math.max(0,f.score+o-d.score),m=d===h&&f===l;return{margin:o,total:r.length*i.length,met:a,better:d,worse:f,term:p,isWorst:m}}var[xh,kh,Sh]=[6,3,150],Oh=6,Mh=[["same","Neighbours of the same class"],["unknown","Neighbours, with a class held out or unknown"],["other","Neighbours of another class"],["negative","Negative samples (non-neighbours)"]],Ah={kind:"Choice",label:"Training",parameter:"untrained",options:Object.entries({true:"Before",false:"After"}),value:"false",help:"Before training, the network has the random parameters of this run's seed."};function Th(n){let[t,e]=[n.reduce((h,l)=>Math.min(h,l)),n.reduce((h,l)=>Math.
max(h,l))],s=(e-t||1)/Oh,o=10**Math.floor(Math.log10(s)),r=o*([1,2,5].find(h=>h*o>=s)??10),[i,a]=[Math.floor(t/r),Math.floor(e/r)+1];return{ticks:G(a-i+1,i).map(h=>Number((h*r).toPrecision(6))),shareOf:h=>(h/r-i)/(a-i)}}var ho=n=>`${(100*n).toFixed(2)}%`;function Di({subject:n,points:t,otherPoints:e=[],isUntrained:s,pairs:o,loss:r}){let{stage:i,isHidden:a,trace:c,facts:h,neighbourhood:l}=n,d=e.filter(({score:b})=>Number.isFinite(b)),f=({kind:b,score:k})=>k+((b==="other"?h.margins?.sizes.class:b===
"negative"&&h.margins?.sizes.graph)||0),{ticks:p,shareOf:m}=Th([0,...t.concat(d).flatMap(b=>[b.score,f(b)])]),g=new Map(s?[]:d.map(({id:b,score:k})=>[b,k])),$=a?void 0:o[r],_=Object.values(o).flatMap(b=>b?[b.better,b.worse]:[]),w=b=>({left:ho(m(b))}),y=(b,k)=>({...w(Math.min(b,k)),width:ho(Math.abs(m(k)-m(b)))}),v=b=>{let M=[r,"class","graph"].find(F=>o[F]&&sn[F].some(U=>U(b)));return M&&N({loss:M,[sn[M][1](b)?"against":"source"]:b.id})},S=b=>u`
    <i key=${b.id} class=${K({point:!0,hollow:b.isDropped})} data-go=${v(b)}
      title="${b.name} (${b.label}): ${A(b.score)}" style=${{...w(b.score),color:b.colour}} />`,L=b=>{let[k,M]=[b===$?.better?"j":b===$?.worse?"k":"",g.get(b.id)];return u`
      <div key=${b.id} class=${K({row:!0,chosen:k})} data-id=${b.id} data-go=${v(b)}>
        <${v(b)?"button":"span"} class="source" title=${b.name}>
          <b class="letter">${k}</b>
          ${b.origin===ot&&u`<small class="added">✕ false </small>`}${b.isLoop?"Itself":b.name}
        <//>
        <span class="score">${a?"?":A(b.score)}</span>
        <span class="along">
          ${!a&&M!==void 0&&u`<i class="trail" style=${y(M,b.score)} />`}
          ${!a&&S(b)}
        </span>
      </div>`},T=([b,k])=>{let M=t.filter(V=>V.kind===b),F=new Set([..._.filter(V=>V.kind===b),...M]),U=new Set([...F].slice(0,M.length>xh?kh:void 0)),q=M.filter(V=>!U.has(V)),Y=q.filter((V,pt)=>pt%Math.ceil(q.length/Sh)===0),E=b==="negative"&&(c.pass||i.host.hasPython);return u`
      <section class=${b} hidden=${!M.length} style=${{flexGrow:U.size+1+ +(q.length>0)}}>
        <p class="heading">
          <b>${k}</b>
          ${E&&u`<${W} class="act unsaved" change="draw=${Ut(i)+1}&loss=graph&against=">Draw again<//>`}
        </p>
        ${M.filter(V=>U.has(V)).map(L)}
        ${q.length>0&&u`
          <div class="row rest">
            <span class="source faint">${q.length.toLocaleString("en-US")} more${Y.length<q.length&&`, ${Y.length} of them drawn`}</span>
            <span class="score" /><span class="along">${!a&&Y.map(S)}</span>
          </div>`}
      </section>`},P=(b,k,M,F)=>{let U=ho(m((k+M)/2));return u`
      <p class=${b}><i style=${y(k,M)} /><b style=${{left:U,translate:`-${U}`}}>${F}</b></p>`},B=()=>$&&[$.better,$.worse].map(({score:b})=>u`<i style=${w(b)} />`),x=$?$.worse.score+$.margin:0;return u`
    <div class="main score-axis">
      <div class="plot">
        <div class="rows">${Mh.map(T)}</div>
        <div class="guides">${B()}</div>
        <div class="foot">
          <div class="when"><${Ks} block=${Ah} /><span class="faint">Attention score e</span></div>
          <div class="along">
            <div class="guides">${B()}</div>
            <div class="gap">
              ${$&&P("bracket",$.worse.score,x,`margin m = ${$.margin}`)}
              ${$&&$.term>0&&P("missing",$.better.score,x,`missing: ${A($.term)}`)}
              ${$&&!$.term&&P("spare",x,$.better.score,`met, with ${A($.better.score-x)} to spare`)}
            </div>
            <p class="ticks faint">${p.map(b=>u`<span style=${w(b)}>${String(b).replace("-","\u2212")}</span>`)}</p>
          </div>
        </div>
      </div>
      <p class="legend">
        <span>${n.caption}${s&&", before training"}</span>
        ${!a&&t.some(({isDropped:b})=>b)&&u`<span><i class="point hollow" />${l.isOff?"this head is switched off":"dropped by top-K"}</span>`}
        ${!a&&g.size>0&&u`<span><i class="trail" />moved by training</span>`}
        <span class="faint unsaved hint">Colour is the class. Click a row to choose a pair.</span>
      </p>
    </div>`}var Fi={class:{title:"Class loss",wish:"A neighbour j of the same class should outscore a neighbour k of another class by the margin m.",none:"There is no pair here, since that needs neighbours of both kinds."},graph:{title:"Graph loss",wish:"A neighbour j should outscore a random non-neighbour k by m, unless j is known to be of another class.",none:"There is no pair here, since that needs such a neighbour and a non-neighbour."}},ke=Object.keys(Fi),Hi=Rt(Nh,Eh),po=({stage:n})=>n.value("untrained")===
"true";function Eh(n){let t=en(n,po(n)),e=Wi(n,t);if(e||!t)return e||"Working out the scores\u2026";let s=ke.map(o=>{let r=nn(n,t,o);return r?`the ${o} margin is met by ${r.met.toLocaleString("en-US")} of ${D(r.total,"pair")}`:`the ${o} margin has no pair here`});return`${po(n)?"Before":"After"} training, ${s.join(", and ")}.`}function Wi({trace:n,stage:t,nodes:e},s){return s?.some(({score:o})=>!Number.isFinite(o))?"This network's scores overflow before training.":s||n.pass||t.host.hasPython?"":
`This page cannot run the network, so it holds these scores only for the ${e.noun} that it opens on.`}function Lh(n){let t=lo(n);lt(t&&!t.network.isLazy&&!t.isWhole&&n.trace.key,function*(){yield*t.complete(),t.isWhole=!0})}function Nh({block:n,subject:t}){Lh(t);let e=po(t),[s,o]=[en(t,e),en(t,!e)],r=Vt(s&&{subject:t,points:s,otherPoints:o,isUntrained:e});if(Wi(t,s))return u`<div ...${I(n)}><p><${W} change="untrained=&draw=&node=">Show what it has<//></p></div>`;let i=I({...n,isStale:n.isStale||
!s});if(!r)return u`<div ...${i} />`;let{subject:a}=r,c={class:nn(a,r.points,"class"),graph:nn(a,r.points,"graph")},h=ke.find(l=>l===a.stage.value("loss"))??ke.find(l=>c[l])??"class";return u`
    <div ...${i}>
      <${_t} subject=${a} withPrediction=${!1} />
      <${Di} ...${r} pairs=${c} loss=${h} />
      <div class="formula">
        <div class="equations">
          <small class="faint aside">Below, i is this ${a.nodes.noun}, and e<sub>ij</sub> is its attention score for j.</small>
          ${ke.map(l=>u`<${Ch} subject=${a} loss=${l} pairs=${c[l]} isShown=${l===h} />`)}
          <${Ih} facts=${a.facts.margins} />
        </div>
      </div>
    </div>`}function Ch({subject:n,loss:t,pairs:e,isShown:s}){let{isHidden:o,facts:r,trace:i,node:a,nodes:c}=n,{hinge:h,weights:l}=r.margins,{title:d,wish:f,none:p}=Fi[t],m=e&&{worse:A(e.worse.score),margin:String(e.margin),better:A(e.better.score),term:A(e.term)},g=i.split[a]===Lt&&e?.better.isTraining&&e.worse.isTraining,$=[Lt,jt].includes(i.split[a]),_=`There is no pair here, since this ${c.noun}'s class is held out or unknown.`,w=`This pair is not in the loss, which knows only the classes of\
 training ${c.noun}s.`;return u`
    <section class=${K({loss:!0,[t]:!0,shown:s,missed:e?.term})} data-go=${e&&`loss=${t}`}>
      <p class="heading">
        <${e?"button":"span"} aria-pressed=${e&&s}><b>${d}</b><//>
        ${e?.isWorst&&u`<small class="faint">the worst pair</small>`}
        ${e&&!e.isWorst&&u`<${W} class="plain unsaved" change="loss=${t}&source=&against=">Show the worst pair<//>`}
      </p>
      <p class="wish">${f}</p>
      <p class="hinge">${h.slice(0,m&&!o?void 0:1).map(y=>u`<${As} mathml=${y} texts=${m} />`)}</p>
      ${e&&!o&&u`<small class="count">${e.met} of ${e.total} pairs meet the margin.</small>`}
      ${!e&&u`<small class="faint">${$||t==="graph"?p:_}</small>`}
      ${e&&t==="class"&&l.class>0&&!g&&u`<small class="faint aside">${w}</small>`}
    </section>`}function Ih({facts:{sizes:n,usualSizes:t,weights:e,total:s}}){let o=ke.filter(i=>!e[i]),r=[o.length<2&&"Each added loss is the mean over all pairs, heads and layers.",o.length===2&&"This run used neither loss. It is held to C-GAT's margins, so that the two compare.",o.length===1&&`This run did not use the ${o[0]} loss, and is held to C-GAT's margin for it.`,ke.some(i=>n[i]!==t[i])&&`The margins are this run's own. GAT is held to ${t.class} and ${t.graph}.`];return u`
    <section class="total">
      <b>Training minimised</b>
      <${As} mathml=${s} />
      <small class="faint">${r.filter(Boolean).join(" ")}</small>
    </section>`}var Ft=class{static key=()=>null;constructor(t,e,s,o){this.root=t,this.stage=e,this.signal=s,this.block=o,this.start(),at(t,s,()=>this.draw()),s.addEventListener("abort",()=>e.replace.answer(void 0))}start(){}follow(){}draw(){}};function qe(n){function t({block:e}){let s=C(),{root:o,drawing:r}=ut((i,a)=>new n(i,s,a,e));return H(()=>{r.current.block=e,r.current.follow()}),u`<div ref=${o} ...${I(e)} />`}return({block:e})=>u`<${t} key=${JSON.stringify(n.key(e))} block=${e} />`}function on(n,{classes:t,
palette:e}){t.forEach((s,o)=>{let r=O("span",n);O("i",r,{className:"dot"}).style.background=e[o],r.append(s)})}var Bi=1.9,Ph=900,fo=class extends _e{reveal(){}drawSelection(t,e){let{painter:s,theme:o}=this,{spread:r,firstSpread:i}=this.paint;Object.assign(t,{strokeStyle:o.text,lineWidth:1.5});for(let[a,c]of[[i,[4,4]],[r,[]]])t.setLineDash(c),t.beginPath(),t.arc(...s.onScreen(0,0),a/Bi*s.scaleX,0,2*Math.PI),t.stroke();super.drawSelection(t,e)}};function Rh({points:n,extents:t},e){let s=n.length/t.length,[o,r,i]=[Math.floor(e),Math.ceil(e),e%1],a=(c,h)=>{let l=n[c*s+h]/127-1;return l*Math.abs(l)*t[c]/Bi};return new Float32Array(
s).map((c,h)=>(1-i)*a(o,h)+i*a(r,h))}var rn=class extends Ft{static key=({graph:t,titles:e,clouds:s})=>[t,e,s];start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.signal.addEventListener("abort",()=>cancelAnimationFrame(this.gliding)),this.build(et.of(this.stage.part(this.block.graph)))}follow(){let{stage:t,block:e}=this,s=et.of(t.part(e.graph)),o=t.part(e.clouds[0]).spreads.map((i,a)=>String(a+1)),r=t.position("depth",o,e.depth);(Mt()||
this.position===void 0||t.preview?.name==="depth")&&(this.position=r),this.glide(s,r,o.length,performance.now())}glide(t,e,s,o){cancelAnimationFrame(this.gliding);let r=performance.now(),i=(r-o)/Ph*s;this.position=Math.min(Math.max(e,this.position-i),this.position+i),this.show(t),this.root.dataset.still=this.position===e,this.position!==e&&(this.gliding=requestAnimationFrame(()=>this.glide(t,e,s,r)))}show(t){let{stage:e,block:s,position:o}=this,{isMember:r}=e.part(s.members),[i]=e.nodes([]),a=i&&
(t.places.get(i)??t.places.get(s.node)),c=t.ids.length<t.total?`${t.ids.length.toLocaleString("en-US")} are drawn. `:"",h=!i||r[a]?"":`The ringed ${t.noun} is in another component.`;this.views.forEach(({scene:l,figure:d,outline:f,look:p},m)=>{let g=e.part(s.clouds[m]),$=Rh(g,o);r.forEach((y,v)=>y||v===a||$.fill(NaN,2*v,2*v+2));let _=g.spreads[Math.round(o)],w=[s.clouds[m],o,a].join();d.textContent=`spread ${A(_,2)}`,l.update({...f,xy:$,digest:w,sample:c+h},{...p,spread:_,firstSpread:g.spreads[0],
digest:w,nodesDigest:w},i?[{place:a,x:$[2*a],y:$[2*a+1]}]:[])}),this.root.dataset.drawn=Math.round(o)+1}build(t){let{stage:e,block:s}=this,o=t.ids.length,r={colour:Int32Array.from(t.labels,a=>a<0?t.classes.length:a),palette:t.palette,facts:[{label:"Class",text:a=>t.className(a)}],legend:[]};this.views=s.titles.map((a,c)=>{let h=O("section",this.lanes),l=O("p",h,{className:"heading"});O("b",l,{textContent:a}),O("span",l,{className:"outcome",textContent:s.accuracies[c]});let d=`${A(e.part(s.clouds[c]).
spreads[0],2)} in layer 1`,f=O("b",l,{className:"figure"});O("span",l,{className:"faint",textContent:d});let p=O("div",h,{className:"scene"}),m=({node:_})=>e.go(N({node:_,source:""})),g=p.view=new fo(p,this.signal,m);at(g.stage,this.signal,()=>g.draw());let $={ids:t.ids,key:`${t.key} cloud`,source:[],target:[],offsets:new Int32Array(o+1),name:_=>t.label(_),label:`The features under ${a}`,radius:Math.min(.62/Math.sqrt(o),.04)};return{scene:g,figure:f,outline:$,look:r}});let i=t.classes.length&&t.
labels.includes(-1);on(this.legend,{...t,classes:i?[...t.classes,"unlabelled"]:t.classes});for(let[a,c]of Object.entries({circle:"the spread","circle earlier":"in layer 1"})){let h=O("span",this.legend,{textContent:c});h.prepend(O("i",h,{className:a}))}}};var Ui=.9,uo=32,Dh=[1,4,12,32],Fh={light:["#e9dfb4","#f0a868","#d0507a","#6d28d9","#1c0b45"],dark:["#33364a","#6d3fc4","#d0507a","#f7a75c","#fdf6c3"]};function Hh(n){let t=n.map(e=>[1,3,5].map(s=>parseInt(e.slice(s,s+2),16)));return Array.from({length:uo},(e,s)=>{let o=s/(uo-1)*(n.length-1),[r,i]=[t[Math.floor(o)],t[Math.ceil(o)]];return`rgb(${r.map((a,c)=>Math.round(a+(i[c]-a)*(o%1)))})`})}function*Wh(n,t,{k:e,hidden:s},o){let r=new Ct(n,t,{k:e??1/0});for(let i of r.complete()){if(i){let{hidden:a,
width:c}=r.layer(i),h=new Int16Array(a.length);for(let l=0;l<a.length;l+=c){let d=32767/(Math.sqrt(mt(a,l,a,l,c))||1/0);for(let f=0;f<c;f++)h[l+f]=Math.round(a[l+f]*d)}if(o.push(h),i>2&&(r.layers[i-2]=null),i===s)return}yield}}var an=class extends Ft{start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.directions=new Map,this.signal.addEventListener("abort",()=>this.directions.forEach(({task:t})=>t.cancel()))}follow(){let{stage:t,block:e}=this,
s=et.of(t.part(e.parts.graph));String(e.lanes.map(({key:f})=>f))!==String(this.views?.map(({lane:f})=>f))&&this.build();let o=s.places.get(t.nodes([])[0])??s.places.get(e.node),r=Array.from({length:e.lanes[0].hidden},(f,p)=>String(p+1)),i=Math.round(t.position("depth",r,e.depth));this.wanted=i+1;let a=getComputedStyle(this.root).color.match(/\d+/g)[0]>128,c=Hh(Fh[a?"dark":"light"]),{component:h}=t.part(e.parts.components),l=Uint8Array.from(h,f=>f!==h[o]),d=e.lanes.map((f,p)=>{let m=f.similarity?
i:Math.min(i,this.run(f).length-1),g=this.cosines(f,s,o,m),{map:$,share:_}=this.views[p];if(_.ariaBusy=!g||m<i,_.textContent=g?`at layer ${m+1} so far\u2026`:"running\u2026",!g)return;let w=Uint8Array.from(g,v=>Math.round(Math.max(v,0)*(uo-1)));if($.showShades(s,o,{colour:w,palette:c,square:l,cosines:g,digest:[f.key,o,m,a].join()}),m<i)return;let y=g.filter(v=>v>Ui).length/g.length;return _.textContent=`${z(y,0)} above ${Ui}`,y});this.writeLegend(s,c,l.reduce((f,p)=>f+p,0)),t.replace.answer(d.includes(
void 0)?`Running ${D(i+1,"layer")}\u2026`:this.describe(s,i+1,d)),this.root.dataset.drawn=i+1}describe({noun:t},e,[s,o]){let[r,i]=this.block.lanes,c=`${`After ${D(e,"layer")} of ${r.title}`}, ${z(s,0)} of all ${t}s have almost the same features as the ringed one.`;if(!i)return c;if(!i.isControl)return`${c} Under ${i.title}, ${z(o,0)} do.`;let h=s>.5&&o<s/2?" So message passing has made them alike.":"";return`${c} Without links, ${z(o,0)} do.${h}`}cosines(t,e,s,o){let r=e.ids.length;if(t.similarity)
return e.ids[s]===this.block.node?this.stage.part(t.similarity).cosines.subarray(o*r,(o+1)*r):void 0;let i=this.run(t)?.[o],a=i?.length/r;return i&&Float32Array.from({length:r},(c,h)=>mt(i,h*a,i,s*a,a)/32767**2)}run(t){let{stage:e}=this;if(!this.directions.has(t.key)){let[s,o,r]=[t.parameters,this.block.parts.features,t.edges].map(l=>e.part(l));yt(r);let i=[],a=[...Dh],c=Wh(new Nt(t.network,s,o),r,t,i),h=()=>{let l=i.length>=a[0]&&a.shift(),d=i.length>=this.wanted&&this.views.some(({lane:f,share:p})=>f===
t.key&&p.ariaBusy==="true");(l||d)&&this.follow()};this.directions.set(t.key,{done:i,task:new he(c,()=>this.follow(),h)})}return this.directions.get(t.key).done}build(){let t=this.block.lanes.map(({key:e})=>e);for(let[e,{task:s}]of this.directions)t.includes(e)||(s.cancel(),this.directions.delete(e));this.lanes.replaceChildren(),this.views=this.block.lanes.map(({key:e,title:s})=>{let o=O("section",this.lanes),r=O("p",o,{className:"heading"});O("b",r,{textContent:s});let i=O("b",r,{className:"fig\
ure"}),a=O("div",o,{className:"scene"});return{lane:e,share:i,map:new Dt(a,this.stage,this.signal,()=>[])}})}writeLegend({noun:t},e,s){if(this.legendShown===`${e} ${s}`)return;this.legendShown=`${e} ${s}`,this.legend.replaceChildren();let o=O("span",this.legend,{className:"ramp",textContent:`Cosine with the ringed ${t}: 0 or less`}),r=O("span",o);for(let a of e)O("i",r).style.background=a;if(o.append("1"),!s)return;let i=O("span",this.legend);O("i",i,{className:"square"}),i.append(`Squares: ${s.
toLocaleString("en-US")} in other connected components, which no message reaches`)}};var Bh=12,cn=class extends Ft{static key=({film:t,lanes:e})=>[t,e];start(){this.lanes=O("div",this.root,{className:"lanes"}),this.legend=O("p",this.root,{className:"legend"}),this.film=this.stage.part(this.block.film),this.views=this.block.lanes.map(t=>this.build(this.stage.part(t))),on(this.legend,this.film)}follow(){let{film:t}=this;this.theme=we(this.root),this.frame=this.stage.position("step",t.steps,this.block.step),this.draw()}build(t){let e=O("section",this.lanes),s=O("p",e,{className:"he\
ading"});O("b",s,{textContent:t.title});let o=O("span",s,{className:"caption"}),r=O("div",e,{className:"pictures"}),[i,a]=["The graph","The embedding"].map(c=>O("canvas",r,{role:"img",ariaLabel:`${c} under ${t.title}`}));return O("p",e,{className:"faint",textContent:`${t.about} ${this.film.sample}`}),{lane:t,caption:o,map:i,embedding:a}}draw(){let{film:t}=this;if(!t||!this.root.offsetWidth)return;let e=Math.round(this.frame);for(let{lane:s,caption:o,map:r,embedding:i}of this.views){o.textContent=
s.captions[e];let a=this.between(s.rgb);this.scatter(bt(r),t.xy,a,4);let c=bt(i),h=this.drawCorners(c);this.scatter(c,this.between(s.embedding).map(l=>l/127.5-1),a,h)}this.root.dataset.drawn=t.steps[e]}between(t){let e=t.length/this.film.steps.length,[s,o,r]=[Math.floor(this.frame)*e,Math.ceil(this.frame)*e,this.frame%1],i=new Float32Array(e);for(let a=0;a<e;a++)i[a]=t[s+a]+(t[o+a]-t[s+a])*r;return i}scatter(t,e,s,o){let{width:r,height:i}=t.canvas,a=r/t.width,c=t.getImageData(0,0,r,i),h=new Uint32Array(
c.data.buffer),l=Math.min(r,i)/2-o*a,d=Math.min(Math.max(.62*l/Math.sqrt(e.length/2),1.6*a),4*a);for(let f=0;f<e.length/2;f++){let[p,m]=[r/2+e[2*f]*l,i/2-e[2*f+1]*l],g=4278190080|s[3*f+2]<<16|s[3*f+1]<<8|s[3*f];for(let $=Math.ceil(m-d);$<=m+d;$++){let _=Math.sqrt(Math.max(d**2-($-m)**2,0));h.fill(g,$*r+Math.ceil(p-_),$*r+Math.floor(p+_)+1)}}t.putImageData(c,0,0)}drawCorners(t){let{corners:e,classes:s,palette:o}=this.film,{size:r,font:i,text:a,ground:c,grey:h}=this.theme;t.font=`${r}px ${i}`;let d=s.
length<=Bh&&t.width>=17*r?s.map(y=>Uh(y)):[],f=d.map(y=>Math.max(...y.map(v=>t.measureText(v).width))),[p,m]=[t.width/2,t.height/2],g=f.map((y,v)=>(p-y/2)/Math.abs(e[2*v])),$=Math.min(p-18,m-(d.length?20+2*r:18)),_=Math.max(Math.min($,...g.map(y=>y-11)),$/2),w=(y,v)=>[p+e[2*y]*(_+v),m-e[2*y+1]*(_+v)];return t.strokeStyle=h,t.beginPath(),s.forEach((y,v)=>t.lineTo(...w(v,0))),t.closePath(),t.stroke(),s.forEach((y,v)=>{t.fillStyle=o[v],t.beginPath(),t.arc(...w(v,11),6,0,2*Math.PI),t.fill()}),Object.
assign(t,{fillStyle:a,strokeStyle:c,lineWidth:4,lineJoin:"round",textAlign:"center"}),d.forEach((y,v)=>{let[S,L]=w(v,11),T=e[2*v+1]>0?L-10-(y.length-1)*r:L+7+r;y.forEach((P,B)=>{t.strokeText(P,S,T+B*r),t.fillText(P,S,T+B*r)})}),Math.min(p,m)-_}};function Uh(n){let[t,...e]=n.split(" ");return(n.length>10&&e.length?[t,e.join(" ")]:[n]).map(s=>it(s,14))}var[Ki,Kh,mo]=[0,1,2],zi=["#8b93a355","#8b5cf6","#e69f00"];function zh(n,t){let e=yt(n),s=new Int32Array(e.length-1).fill(-1),[o,r]=[[t],[]];s[t]=0;for(let i of o){r[s[i]]=(r[s[i]]??0)+1;for(let a=e[i];a<e[i+1];a++)s[n.source[a]]>=0||(s[n.source[a]]=s[i]+1,o.push(n.source[a]))}return{hops:s,counts:r}}var ln=class extends Ft{start(){this.map=new Dt(O("div",this.root,{className:"scene"}),this.stage,this.signal,()=>[])}follow(){let{stage:t,block:e}=this,[s,o]=[et.of(t.part(e.parts.graph)),t.part(e.
parts.edges)],r=(e.reach?void 0:s.places.get(t.nodes([])[0]))??s.places.get(e.node),i=Number(t.value("reach")??e.hops),{hops:a,counts:c}=t.part(e.reach)??zh(o,r),h=Uint8Array.from(a,p=>p<0||p>i?Ki:p<i?Kh:mo),l=["out of reach","reached earlier",`${D(i,"hop")} away`];this.map.draw(s,o,e.parts.graph+e.parts.edges,[s.ids[r]],{colour:h,palette:zi,large:h.map(p=>p!==Ki),square:h.map(p=>p===mo),facts:[{label:"Hops",text:p=>a[p]<0?"never arrives":a[p]}],legend:l.map((p,m)=>({label:p,colour:zi[m],mark:m===
mo?"square":void 0})),nodesDigest:[e.parts.edges,r,i].join()});let d=c.slice(0,i+1).reduce((p,m)=>p+m),f=i<c.length-1||d===s.total?"":" No number of hops reaches the others.";t.replace.answer(`With ${D(i,"layer")}, the ringed ${s.noun} can hear from ${D(d,s.noun)}, itself included. That is ${z(d/s.total)} of the graph.${f}`),this.root.dataset.drawn=i}};var Se=[..."ABCDEFGHIJKL"],Kt=4,dn=9.9,Jt=30,Gh=["w","w_target","a","a_source","a_target"],At=(n,t,e)=>Math.min(Math.max(n,t),e),ie=(n,t,e=2)=>Number(At(n,-t,t).toFixed(e)),go=(n,t)=>[n,t].sort().join(""),Gi=n=>n.split(",").map(Number);function je({defaults:n,grammar:t},e){let s={};for(let g of`${n}/${e}`.split("/").filter(Boolean)){let[$,_=""]=g.split(/:(.*)/s);if(!Object.hasOwn(t,$))throw new SyntaxError(`A board has no part '${it($,20)}'. Its 12 nodes are A to L.`);if(!new RegExp(`^(${t[$].pattern}\
)$`).test(_))throw new SyntaxError(`${$} must be ${t[$].meaning}.`);s[$]=_}let o={};for(let g of Se.filter($=>(s[$]??"none")!=="none")){let[$,_,w,...y]=Gi(s[g]);o[g]={features:[$,_],label:w,place:y}}let{scoring:r,k:i,softmax:a,attend:c,target:h,source:l}=s,d=s.links==="none"?[]:s.links.split(","),f=[...d.join(""),h,l].find(g=>!o[g]);if(f)throw new SyntaxError(`The board has no node ${f}.`);let p=[...new Set(d.filter(([g,$])=>g!==$).map(([g,$])=>go(g,$)))],m=Object.fromEntries(Gh.map(g=>[g,Gi(s[g])]));
return{nodes:o,links:p,parameters:m,scoring:r,k:i,softmax:a,attend:c,layers:Number(s.layers),target:h,source:l}}function Vi({nodes:n,links:t,parameters:e,layers:s,...o}){let r=a=>a?[...a.features,a.label,...a.place]:"none",i={...Object.fromEntries(Se.map(a=>[a,r(n[a])])),links:t.length?[...t].sort():"none",...e,...o,layers:Math.ceil(s)};return Object.entries(i).map(([a,c])=>`${a}:${c}`)}function qi(n,t){let e=new Set(Vi(t));return Vi(n).filter(s=>!e.has(s)).join("/")}var Z=n=>Object.keys(n.nodes).
sort(),Tt=(n,t,e)=>n.links.includes(go(t,e));function Qt(n){let t=[];for(let e of Z(n)){let s=t.filter(o=>n.attend==="all"||o.some(r=>Tt(n,e,r)));t=[...t.filter(o=>!s.includes(o)),[...s.flat(),e]]}return t}var Et=(n,t,e)=>({...n,nodes:{...n.nodes,[t]:{...n.nodes[t],...e}}}),Xe=(n,t,e,s)=>({...n,parameters:{...n.parameters,[t]:n.parameters[t].map((o,r)=>r===e?s:o)}});function pn(n,t){let e=[n.source,...Z(n)].find(s=>Tt(n,t,s));return{...n,target:t,source:e??t}}function fn(n,t,e){let s=go(t,e),o=n.
links.includes(s)?n.links.filter(r=>r!==s):[...n.links,s];return{...n,links:o,target:t,source:e}}function $o(n,t){let e=Se.find(c=>!n.nodes[c]),s=Object.values(n.nodes),o=c=>c.flatMap(h=>c.map(l=>[h,l])),[r,i]=[s.map(c=>c.features),s.map(c=>c.place)],a=hn(o([-3,-2,-1,0,1,2,3]),r);return t??=hn(o([5,20,35,50,65,80,95]),i),pn(Et(n,e,{features:a,label:1,place:t}),e)}function hn(n,t){let e=([s,o])=>Math.min(...t.map(r=>Math.hypot(r[0]-s,r[1]-o)));return n.reduce((s,o)=>e(o)>e(s)?o:s)}function ji(n){
let{[n.target]:t,...e}=n.nodes,s={...n,nodes:e,links:n.links.filter(o=>!o.includes(n.target))};return pn(s,Z(s)[0])}var Xi={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function Oe(n,t,e){function s(o){if(o.button||!o.isPrimary||o.target instanceof HTMLInputElement)return;let r=o.currentTarget,i=new AbortController,a,c=(h,l)=>r.addEventListener(h,l,{signal:i.signal,capture:!0});r.setPointerCapture(o.pointerId),c("pointermove",({clientX:h,clientY:l,pointerId:d})=>{let f=[h-o.clientX,l-o.clientY];(a!==void 0||Math.hypot(...f)>5)&&d===o.pointerId&&t(a=n(f))}),c("pointerup",()=>a!==void 0&&e(
a)),c("pointercancel",()=>t(void 0)),c("click",h=>{a!==void 0&&(h.preventDefault(),h.stopImmediatePropagation())}),c("lostpointercapture",()=>setTimeout(()=>i.abort()))}return{onPointerDown:s}}function Me(n){function t(e){!Xi[e.key]||e.altKey||e.metaKey||(e.preventDefault(),n(Xi[e.key]))}return{onKeyDown:t,"data-arrows":!0}}var Ye=.05;function Je(n,t){let e=Z(t),s=e.map(l=>e.filter(d=>l===d||t.attend==="all"||Tt(t,l,d))),o=G(e.length+1).map(l=>s.slice(0,l).flat().length),r={source:s.flat().map(l=>e.indexOf(l)),offsets:o},i=new Ct(Vh(n,t),r,{k:Number(t.k)||1/0});Array.from(i.complete());let a=l=>Object.fromEntries(e.map((d,f)=>[d,l(f)])),c=l=>a(d=>[l[2*d],l[2*d+1]]),h=i.layers.findIndex(({hidden:l})=>!l.every(Number.isFinite));return i.layers.slice(0,h+1||void 0).map(({z:l,zTarget:d,scores:f,kept:p,weights:m,hidden:g},$)=>{
let _=w=>({score:f?.[w],weight:m[w],isKept:!!p[w]});return{input:c($?i.layers[$-1].hidden:i.network.features.values),messages:c(l),queries:c(d),edges:a(w=>Object.fromEntries(s[w].map((y,v)=>[y,_(o[w]+v)]))),output:c(g)}})}var un=(n,t)=>Je(n,t).at(-1);function Vh(n,t){let[e,s]=[Z(t),G(Math.ceil(t.layers))],o={scoring:t.scoring,renormalize:!0,skipsSoftmax:t.softmax==="off",scaling:{},layers:s.map(()=>({heads:1,channels:2,concat:!1}))},r={};for(let i of n.scorings[t.scoring].parameters){let a=t.parameters[i];
for(let c of s)r[`layers.${c}.${i}`]=a.length===4?[a[0],a[2],a[1],a[3]]:a}return new Nt(o,r,{offsets:G(e.length+1).map(i=>2*i),columns:Int32Array.from(e.flatMap(()=>[0,1])),values:Float64Array.from(e.flatMap(i=>t.nodes[i].features))})}var dt=n=>!!Xt(n.scoring).score,xt=n=>dt(n)&&n.softmax==="on",Ae=n=>String(n.parameters.w)==="1,0,0,1",kt=(n,t)=>j(Object.values(n.edges[t]).map(({weight:e})=>e)),St=(n,t)=>Math.hypot(n[0]-t[0],n[1]-t[1]),Qe=n=>n.every(t=>Math.abs(t)<=Kt);function mn(n,t){let e=Qt(
n).flatMap(s=>s.flatMap(o=>s.map(r=>St(t[o],t[r]))));return Math.max(...e)}function gn(n,t){let e=Z(n),s=r=>e.filter(i=>n.nodes[i].label!==n.nodes[r].label),o=e.flatMap(r=>s(r).map(i=>t.edges[r][i]?.weight??0));return j(o)/j(e.map(r=>kt(t,r)))}var qh=1,wo=.01,jh=[.04,.02,.1,.3],Xh=60,yo=n=>n.length?j(n)/n.length:0;function _o(n,t){let[{edges:e}]=Je(n,{...t,attend:"all",k:"all",layers:1}),[s,o,r]=[Z(t),[],[]];for(let i of s){let a=(d,f)=>Math.max(0,e[i][f].score+qh-e[i][d].score),c=s.filter(d=>d===i||Tt(t,i,d)),h=s.filter(d=>!c.includes(d)),l=c.filter(d=>t.nodes[d].label!==t.nodes[i].label);for(let d of c.filter(f=>!l.includes(f)))d!==i&&h.length&&o.push(yo(h.map(f=>a(d,f)))),r.push(...l.map(f=>a(d,f)))}return[yo(o),yo(r)]}function $n(n,t){
let e=a=>j(_o(n,a)),s=n.scorings[t.scoring].parameters.flatMap(a=>t.parameters[a].map((c,h)=>{let[l,d]=[wo,-wo].map(f=>e(Xe(t,a,h,c+f)));return{name:a,place:h,value:c,slope:(l-d)/(2*wo)}})),o=Math.hypot(...s.map(({slope:a})=>a))||1,r=a=>s.reduce((c,{name:h,place:l,value:d,slope:f})=>Xe(c,h,l,ie(d-a*f/o,dn)),t),i=e(t);return jh.map(r).find(a=>e(a)<i-1e-5)}function*Yi(n,t){let e=$n(n,t);for(let s=0;e&&s<Xh;s++)yield e,e=$n(n,e)}var Yh=1e5;function nt(n,t=2){return Number.isFinite(n)?Math.abs(n)<Yh?A(n,t):n.toExponential(1).replace("+","").replace("-","\u2212"):"overflow"}var vo=n=>nt(n).replace(/\.00$|(\.\d)0$/,"$1"),Ot=n=>`(${n.map(vo).join(", ")})`;function Ji(n,t){let e=t[t.length-1];return Object.values(e.output).flat().every(Number.isFinite)?t.length>1?Qh(n,t):Jh(n,e):`After ${D(t.length,"layer")}, the features have grown too large for the computer's numbers.`}function Jh(n,t){let{target:e}=n,s=Object.values(t.edges[e]).
filter(({isKept:i})=>i),o=`It moves ${e} from ${Ot(t.input[e])} to ${Ot(t.output[e])}`;if(xt(n)&&s.length===1)return`${o}, which is the only message that ${e} takes.`;if(xt(n))return`${o}, a weighted mean of ${s.length} messages.`;let r=dt(n)?"Without the softmax,":"Under GCN,";return`${o}. ${r} ${e}'s weights add up to ${nt(kt(t,e))}.`}function Qh(n,t){let[e,s]=[t[0].input,t[t.length-1].output].map(i=>mn(n,i)),o=`After ${t.length} layers,`;if(!n.links.length&&n.attend!=="all")return`${o} no two\
 nodes have mixed, because none are linked.`;if(xt(n)&&Ae(n)&&s<Ye){let{length:i}=Qt(n);return`${o} ${i>1?`each of the ${i} connected components`:"the whole graph"} has shrunk to a point.`}let r=`${o} connected nodes are at most ${nt(s)} apart, against ${nt(e)} at first.`;return xt(n)?Ae(n)?r:`${r} W also reshapes the plane each time.`:`${r} These weights make a sum, not a mean.`}var Zh=30,td=70;function gt({children:n,...t}){return u`<div class="block Button"><button ...${t}>${n}</button></div>`}function Zi({setup:n,editor:t,board:e}){let s=(r,i,a,c)=>u`
    <div class="Choice" title=${c?"A GCN has no scores.":""}>
      <span class="label">${r}</span>
      <div class="segments" role="radiogroup" aria-label=${r}>
        ${a.map(([h,l=h])=>u`
          <button role="radio" aria-checked=${!c&&e[i]===h} disabled=${c}
            onClick=${()=>t.commit({...e,[i]:h})}>${l}</button>`)}
      </div>
    </div>`,o=Object.entries(n.scorings).map(([r,{title:i}])=>[r,i]);return u`
    ${s("Score","scoring",o)}
    ${s("Top-K","k",[["all"],["1"],["2"],["3"],["4"]],!dt(e))}
    ${s("Softmax","softmax",[["on"],["off"]],!dt(e))}
    ${s("Attend to","attend",[["neighbours"],["all","every node"]])}`}function Qi({editor:n,label:t,value:e,limit:s,boardWith:o}){let r=Oe(([h])=>o(ie(e+h/Zh,s,1)),n.preview,n.commit),i=R(null),a=()=>i.current.value===""?e:ie(i.current.valueAsNumber,s);H(()=>{(i.current.value===""||a()!==e)&&(i.current.value=e)},[e]);function c(){i.current.value=a(),n.commit(o(a()))}return u`
    <label class="entry" ...${r}>
      <span aria-hidden="true">${vo(e)}</span>
      <input class="unsaved" type="number" step="0.1" min=${-s} max=${s} aria-label=${t} ref=${i}
        onFocus=${()=>i.current.select()} onInput=${()=>n.preview(o(a()))} onChange=${c} />
    </label>`}function ta({setup:n,editor:t,board:e}){let{target:s}=e,o=(d,f)=>e.parameters[d].map((p,m)=>u`
      <${Qi} editor=${t} label=${f(m)} value=${p} limit=${dn}
        boardWith=${g=>Xe(e,d,m,g)} />`),r=(d,f,p)=>u`
    <div class="parameter"><i>${d}</i><div class="entries">${f}</div>${p&&u`<small>${p}</small>`}</div>`,i=(d,f,p)=>r(f,o(d,m=>`${f}, row ${1+(m>>1)}, column ${1+m%2}`),p),a=(d,f)=>r(u`a<sub>${f}</sub>`,o(d,p=>`${f?`The ${f}'s a`:"a"}, entry ${p+1}`)),{features:c}=e.nodes[s],h=c.map((d,f)=>u`
    <${Qi} editor=${t} label="Feature ${f+1} of ${s}" value=${d} limit=${Kt}
      boardWith=${p=>Et(e,s,{features:c.map((m,g)=>g===f?p:m)})} />`),l=d=>n.scorings[e.scoring].parameters.includes(d);return u`
    <h2>Numbers <small class="unsaved">Drag one sideways, or tap and type.</small></h2>
    <div class="boxes">
      ${i("w","W","makes messages")}
      ${l("w_target")&&i("w_target","W\u2032","for the target")}
      <div class="vectors">
        ${l("a")&&a("a")}
        ${l("a_target")&&a("a_target","target")}
        ${l("a_source")&&a("a_source","source")}
        ${r(u`h<sub>${s}</sub>`,h)}
      </div>
    </div>`}function ea({setup:n,editor:t,board:e,layers:s}){let o=ct(()=>dt(t.saved)&&!!$n(n,t.saved),[t.saved]);if(!dt(e))return u`<p class="faint">A GCN has no scores, so it has no margin losses.</p>`;let[r,i]=_o(n,e).map(h=>u`<b>${A(h,2)}</b>`),a=t.playing==="learning",c=()=>a?t.commit(e):t.play("learning",Yi(n,e),td);return u`
    <p>
      ${"C-GAT's "}<span title="A neighbour should outscore a non-neighbour by 1.">graph loss ${r}</span>${", "}
      <span title="A neighbour of the same class should outscore one of the other class by 1.">class loss ${i}</span>
      <br />Attention to the other class: <b>${z(gn(e,s[0]),0)}</b>
    </p>
    ${(o||a)&&u`<${gt} title="Lower both losses" onClick=${c}>${a?"Stop":"Learn"}<//>`}`}var sa=.01,na=.095;function oa({board:n,layer:t},e,s){let o=t.edges[e][s]?.weight??0;return xt(n)?[o>.5,`${e} gives ${s} ${nt(o)}.`]:[!1,Ze(n)]}function ra({layer:n}){let[t,e]=["A","B"].map(s=>{let o=n.edges[s].C?.weight-n.edges[s].D?.weight;return o>sa?"C":o<-sa?"D":"neither"});return{ofA:t,ofB:e,text:`A prefers ${t}, and B prefers ${e}.`}}function ia({setup:n,board:t,start:e,layer:s}){let{features:o}=e.nodes.G,r=un(n,Et(t,"G",{features:o})),[i,a]=[St(t.nodes.G.features,o),St(s.output.A,r.output.
A)],c=i?`, or ${z(a/i,0)} as far`:"";return{far:i,near:a,text:`G has moved ${nt(i)}, and A ${nt(a)}${c}.`}}var aa=n=>n.scoring==="dot"&&n.attend==="all"&&n.k==="all"&&xt(n);function Ze(n){return dt(n)?xt(n)?Ae(n)?"":"W must leave the features as they are. Press Undo or Reset.":"Switch the softmax on.":"A GCN's weights do not add up to 1. Choose another score."}var ed={favoursD:n=>oa(n,"C","D"),landsLeft:({board:n,layer:{output:t}})=>[!Ae(n)&&t.C[0]<-Ye,`C lands at ${Ot(t.C)}.`],blowsUp:({board:n,
layer:t})=>[n.softmax==="off"&&!Qe(t.output.A),`A lands at ${Ot(t.output.A)}.`],comesBack:({board:n,layer:t})=>[n.softmax==="off"&&Qe(t.output.A),`A's weights add up to ${nt(kt(t,"A"))}, and A lands at ${Ot(t.output.A)}.`],bothPreferD(n){let{ofA:t,ofB:e,text:s}=ra(n);return n.board.scoring==="gat"?[t==="D"&&e==="D",s]:[!1,"Choose the score GAT."]},disagree(n){let{ofA:t,ofB:e,text:s}=ra(n);return n.board.scoring!=="gatv2"?[!1,"Choose the score GATv2."]:[["CD","DC"].includes(t+e),s]},collapses({board:n,
layer:t}){let e=mn(n,t.output);return Ze(n)?[!1,Ze(n)]:[n.links.length>0&&e<Ye,`Connected nodes are at most ${nt(e)} apart.`]},staysApart({setup:n,board:t}){if(Ze(t))return[!1,Ze(t)];if(!Qt(t).some(o=>o.includes("A")&&o.includes("E")))return[!1,"A and E must stay connected."];let{output:e}=un(n,{...t,layers:Jt}),s=St(e.A,e.E);return[Number(t.k)>=2&&s>1,`After 30 layers, A and E are ${nt(s)} apart.`]},turnsAway({board:n,layer:t}){let e=gn(n,t);return[n.k==="all"&&e<.1,`${z(e,0)} goes to the other\
 class.`]},dropsOtherClass({board:n,layer:t}){let e=Z(n).flatMap(o=>Z(n).filter(r=>t.edges[o][r]?.isKept&&n.nodes[o].label!==n.nodes[r].label)),s=`It keeps ${D(e.length,"edge")} between the classes. Each link is two edges, one each way.`;return[Number(n.k)>=2&&!e.length,s]},movesG(n){let{far:t,near:e,text:s}=ia(n);return[t>=3&&e<na*t,s]},hearsG(n){let{far:t,near:e,text:s}=ia(n);return t?[n.board.links.some(([r,i])=>!Tt(n.start,r,i))&&e>=na*t,s]:[!1,"First drag G away in the feature plane."]},isTransformer({
setup:n,board:t}){let e=t.attend==="all"?"every node":"its neighbours",s=t.k==="all"&&xt(t)?"":" It also needs the softmax, and no top-K.";return[aa(t),`The score is ${n.scorings[t.scoring].title}, and a node attends to ${e}.${s}`]},queriesF:n=>aa(n.board)?oa(n,"A","F"):[!1,"Choose the dot product, and attend to every node."]};function bo(n,t,e,s){let o=Z(s).find(r=>!e.nodes[r]);return o?[!1,`This challenge needs node ${o}. Press Undo or Reset.`]:ed[t.check]({setup:n,board:e,start:s,layer:un(n,e)})}var la="gatviz_playground",ca="latest",ts;function ae(n){try{ts??=JSON.parse(sessionStorage[la]??"{}")}catch{}return ts?.[n]??{}}function xo(n,t){let e={...ae(n),...t};ts={...ts,[n]:e};try{sessionStorage[la]=JSON.stringify(ts)}catch{}}function ha(n,t){let e=C(),s=R(!0);H(()=>{if(e.page?.lesson||!t)return;let o=!e.value("scene")&&!e.value("board"),r=s.current&&o&&ae(ca).change;if(s.current=!1,r)queueMicrotask(()=>e.go(r,{isMinor:!0}));else for(let i of[n,ca])xo(i,{change:t})},[t])}function da(n,{scene:t,start:e,saved:s,place:o}){let r=t.goals.at(o),i=ct(()=>!!(r&&bo(n,r,s,e)[0]),[r?.check,s]),a=o===t.goals.length-1;return i&&a&&!ae(t.name).isSolved&&xo(t.name,{isSolved:!0}),{goal:r,isMet:i,isLast:a}}function pa({setup:n,editor:t}){function e({name:s,title:o,goals:r},i){let[a,c]=[s===t.scene.name,ae(s).isSolved];return u`
      <button aria-label=${c?`${o}, solved`:o} aria-pressed=${a} onClick=${()=>a||t.open(s)}>
        <b class=${K({solved:c})}>${c?"\u2713":r.length?i+1:"+"}</b><span>${o}</span>
      </button>`}return u`
    <div class="scenes unsaved">
      <div class="choices" role="group" aria-label="Scenes">${n.scenes.map(e)}</div>
      <${gt} disabled=${!t.canUndo} onClick=${t.undo}>Undo<//>
      <${gt} onClick=${t.reset}>Reset<//>
    </div>`}function fa({setup:n,editor:t,board:e,progress:s}){let{scene:o,start:r,place:i}=t,{goal:a,isMet:c,isLast:h}=s,[l,d]=tt(!1);if(H(()=>d(!1),[a?.check]),!a)return u`<div class="challenge unsaved"><p>${o.about}</p></div>`;let f=n.scenes[n.scenes.findIndex(({name:y})=>y===o.name)+1];function p(y){let v=y.target.closest(".Playground");h?t.open(f.name):t.moveTo(i+1),v.getBoundingClientRect().top<0&&v.scrollIntoView()}function m(){let y=o.goals.slice(0,i+1).map(({solution:v})=>v);t.commit(je(
n,[o.board,...y].join("/")))}let[g,$]=c?[h?"Next scene":"Next",p]:l?["Show me",m]:["Hint",()=>d(!0)],_=y=>y.detail<2&&$(y),w=l?u`${a.task} <em>${a.hint}</em>`:a.task;return u`
    <div class=${K({challenge:!0,unsaved:!0,met:c})}>
      <p aria-live="polite">
        <b>${c?"\u2713 Done.":`Step ${i+1} of ${o.goals.length}.`}</b>
        ${" "}${c?a.learnt:u`${i===0&&u`<span class="about">${o.about} </span>`}<span class="task">${w}</span>`}
      </p>
      <output aria-live="off">${bo(n,a,e,r)[1]}</output>
      <${gt} class=${c?"primary":""} onClick=${_}>${g}<//>
    </div>`}var ua=n=>N({scene:n,board:"",goal:""});function ko(n,t){let e=t.value("scene"),s=n.scenes.find(i=>i.name===e),o=s??n.scenes[0],r=je(n,o.board);try{if(e&&!s)throw new SyntaxError(`There is no scene '${it(e,20)}'.`);return{scene:o,start:r,saved:je(n,`${o.board}/${t.value("board")??""}`),problem:""}}catch(i){if(!(i instanceof SyntaxError))throw i;return{scene:o,start:r,saved:r,problem:i.message}}}function ma(n){let t=C(),e=N(Object.fromEntries(["scene","board","goal"].map(w=>[w,t.value(w)??""]))),
{scene:s,start:o,saved:r,problem:i}=ct(()=>ko(n,t),[e]),[a,c]=tt(void 0),[h,l]=tt(""),d=R(0),f=R([]).current,p=a??r;ha(s.name,i?"":e);function m(){clearInterval(d.current),l(""),c(void 0)}H(()=>m,[e]);function g(w,y=!0){m(),y&&!t.holds(w)&&f.push(e),t.go(w)}let $=w=>N({scene:s.name,board:qi(w,o)}),_=()=>a?m():g(f.pop()??e,!1);return H(()=>{function w(y){!(y.ctrlKey||y.metaKey)||y.shiftKey||y.key!=="z"||(y.preventDefault(),_())}return addEventListener("keydown",w),()=>removeEventListener("keydown",
w)}),{scene:s,start:o,saved:r,problem:i,board:p,playing:h,canUndo:f.length>0||!!h,undo:_,place:At(parseInt(t.value("goal")??"")||1,1,s.goals.length||1)-1,moveTo:w=>g(`${$(p)}&goal=${w+1}`,!1),open:w=>g(ae(w).change??ua(w)),reset:()=>g(ua(s.name)),commit:w=>g($(w)),choose:w=>g($(w),!!h),preview(w){m(),c(w)},play(w,y,v){let S=p;clearInterval(d.current),l(w),d.current=setInterval(()=>{let{done:L,value:T}=y.next();L?g($(S)):c(S=T)},v)}}}var So=1.05;function Te(){let n=R(null),[t,e]=tt({width:300,height:300,em:16});return H(()=>{let s=new AbortController,o=()=>{let{clientWidth:r,clientHeight:i}=n.current;e({width:r,height:i,em:parseFloat(getComputedStyle(n.current).fontSize)})};return o(),at(n.current,s.signal,o),()=>s.abort()},[]),{root:n,...t}}var es=([n,t])=>({left:`${n}px`,top:`${t}px`}),Ee=(n,t,e)=>n.map((s,o)=>s+e*(t[o]-s));function wn({panel:{setup:n,editor:t,board:e},name:s,at:o,about:r,isLit:i,...a}){let{label:c}=e.nodes[s],
h={target:s===e.target,source:s===e.source,lit:i};return u`
    <button class=${K({disc:!0,[`class-${c}`]:!0,...h})} data-node=${s}
      style=${{...es(o),background:n.colours[c-1]}}
      aria-label=${`${s}, class ${c}${r}`} aria-pressed=${h.target}
      onClick=${()=>t.choose(pn(e,s))} ...${a}>${s}</button>`}function yn({from:n,to:t,width:e,gap:s=0,kind:o}){let r=St(n,t),[i,a,c]=[r-s,6+1.2*e,3+.8*e];if(!(i>a))return null;let h=Math.atan2(t[1]-n[1],t[0]-n[0])*180/Math.PI;return u`
    <g class="pointer ${o}" transform="translate(${n}) rotate(${h})">
      <line x2=${i-a+1} stroke-width=${e} />
      <polygon points="${i},0 ${i-a},${c} ${i-a},${-c}" />
    </g>`}function ga(n){let t=(o,r,i)=>(r[0]-o[0])*(i[1]-o[1])>(r[1]-o[1])*(i[0]-o[0]);function e(o){let r=[];for(let i of o){for(;r.length>1&&!t(r[r.length-2],r[r.length-1],i);)r.pop();r.push(i)}return r.slice(0,-1)}let s=[...n].sort((o,r)=>o[0]-r[0]||o[1]-r[1]);return[...e(s),...e(s.reverse())]}var Oo=99,sd=4,$a=n=>n.map(t=>Math.round(At(t,0,Oo)));function wa(n){let{editor:t,board:e,layer:s,isHidden:o}=n,{root:r,width:i,height:a,em:c}=Te(),[h,l]=tt(void 0),{target:d,source:f}=e,p=Z(e),[m,g]=[[2.2*c,2*c],[i-4.4*c,a-4*c]],$=T=>e.nodes[T].place.map((P,B)=>m[B]+P/Oo*g[B]),_=T=>$a(T.map((P,B)=>(P-m[B])/g[B]*Oo));function w(T){function P(x){let b=$(T).map((M,F)=>M+x[F]),k=p.find(M=>M!==T&&St($(M),b)<2*So*c);return{other:k,next:k?fn(e,T,k):Et(e,T,{place:_(b)})}}let B=x=>$a(e.nodes[T].place.map(
(b,k)=>b+sd*x[k]));return{...Me(x=>t.commit(Et(e,T,{place:B(x)}))),...Oe(P,x=>{l(x?.other),t.preview(x?.next)},x=>{l(void 0),t.commit(x.next)})}}function y([T,P]){let[[B,x],[b,k]]=[$(T),$(P)],[M,F]=P===d?[P,T]:[T,P];return u`
      <g class="link" data-link=${T+P} onClick=${()=>t.choose({...e,target:M,source:F})}>
        <line class="reach" ...${{x1:B,y1:x,x2:b,y2:k}} />${M!==d&&u`<line ...${{x1:B,y1:x,x2:b,y2:k}} />`}
      </g>`}function v(T){let[P,B]=$(d),b=Object.keys(s.edges[d]).filter(U=>U!==d).flatMap(U=>[.3,.55,1].map(q=>Ee([P,B],$(U),q))),k=.22*T.length*c,M=[-1,1].flatMap(U=>[[P,B+U*1.9*c],[P-U*(k+1.5*c),B]]),F=M.filter(([U,q])=>U>k-.5*c&&U<i-k+.5*c&&q>0&&q<a);return hn(F.length?F:M,b)}let S=Object.entries(s.edges[d]).map(([T,{weight:P,isKept:B}])=>{let x=K({chosen:T===f,dropped:!B&&!o}),b=o?.2:P/kt(s,d)||0,k=o?"?":B?nt(P):"dropped",[M,F]=[$(T),$(d)],U=T===d?`itself ${k}`:k,q=T===d?v(U):Ee(M,F,.46);return{
arrow:u`<${yn} from=${M} to=${F} width=${1.5+.7*c*b} gap=${So*c+5} kind="weighted ${x}" />`,label:u`
        <button class="weight ${x}" data-source=${T} style=${es(q)} aria-label="From ${T} to ${d}: ${k}"
          onClick=${()=>t.choose({...e,source:T})}>${U}</button>`}});function L({target:T,currentTarget:P,offsetX:B,offsetY:x}){T===P&&p.length<Se.length&&t.commit($o(e,_([B,x])))}return u`
    <h2>Graph <small class="unsaved">To link, drag a node onto another.</small></h2>
    <div class="drawing" ref=${r}>
      <svg onClick=${L}>${e.links.map(y)}${S.map(({arrow:T})=>T)}</svg>
      ${p.map(T=>u`
        <${wn} key=${T} panel=${n} name=${T} at=${$(T)} about="" isLit=${T===h} ...${w(T)} />`)}
      ${S.map(({label:T})=>T)}
    </div>
    <${nd} ...${n} />`}function nd({editor:{commit:n},board:t}){let{target:e,source:s}=t,o=Z(t),r=o.filter(a=>a!==e&&!Tt(t,e,a)),i=Tt(t,e,s);return u`
    <div class="tray unsaved">
      <${gt} disabled=${o.length===Se.length} onClick=${()=>n($o(t))}>Add node<//>
      <select aria-label="Link ${e} to" value="" disabled=${!r.length}
        onChange=${a=>n(fn(t,e,a.target.value))}>
        <option value="" hidden>Link</option>
        ${r.map(a=>u`<option key=${a} value=${a}>${e}–${a}</option>`)}
      </select>
      <${gt} disabled=${!i} onClick=${()=>n(fn(t,e,s))}>
        Cut ${e}–${s}
      <//>
      <${gt} title="Give ${e} the other class"
        onClick=${()=>n(Et(t,e,{label:3-t.nodes[e].label}))}>Class<//>
      <${gt} disabled=${o.length===1} onClick=${()=>n(ji(t))}>Remove ${e}<//>
    </div>`}var od=2.4,rd=3.6;function ya(n,t){return n<999.5?t?nt(n,n<9.995?2:0):n<.995?nt(n).slice(1):nt(n,n<9.95?1:0):Number.isFinite(n)?n.toExponential(0).replace("+",""):"\u221E"}function _a({editor:n,board:t,layer:e,isHidden:s}){let{root:o,width:r,em:i}=Te(),a=Z(t),c=(r/i-rd)/a.length>=od,h=Me(([f,p])=>{let m=(_,w)=>a[At(a.indexOf(_)+w,0,a.length-1)],[g,$]=[m(t.target,p),m(t.source,f)];n.choose({...t,target:g,source:$}),o.current.querySelector(`[data-edge=${g}${$}]`).focus()});function l(f,p){let m=e.
edges[f][p],g=f===t.target&&p===t.source,$=m?s?.1:m.weight/kt(e,f)||0:0,_=m?s?"?":m.isKept?ya(m.weight,c):"\xD7":"";return u`
      <button class=${K({pair:!0,edge:m,chosen:g})} data-edge=${f+p}
        style=${{"--share":$}} tabindex=${g?0:-1} aria-label="From ${p} to ${f}: ${_||"no edge"}"
        onClick=${()=>n.choose({...t,target:f,source:p})}>${_}</button>`}let d=Object.values(e.edges).some(f=>Object.values(f).some(({isKept:p})=>!p));return u`
    <h2>Attention <small>A row is one node's weights.${d&&!s&&" \xD7 is dropped."}</small></h2>
    <div class="cells" ref=${o} style=${{"--nodes":a.length}} ...${h}>
      <div>
        <b />${a.map(f=>u`<b class=${K({chosen:f===t.source})}>${f}</b>`)}
        <span class="sum">sum</span>
      </div>
      ${a.map(f=>u`
        <div key=${f} class=${K({chosen:f===t.target})}>
          <b>${f}</b>${a.map(p=>l(f,p))}
          <span class="sum outcome">${ya(kt(e,f),c)}</span>
        </div>`)}
    </div>`}var Ht=Kt+.4,id=30,ad=400;function cd(n,t){let e=t.map((s,o)=>Math.abs(s)>Ht?(At(s,-Ht,Ht)-n[o])/(s-n[o]):1);return Ee(n,t,Math.min(...e))}function ld({board:n,layers:t},e){let s=[n.nodes[e].features];for(let[o,{input:r,output:i}]of t.entries()){let a=Ee(r[e],i[e],Math.min(n.layers-o,1));if(!a.every(Number.isFinite)||(s.push(cd(r[e],a)),a.some(c=>Math.abs(c)>Ht)))break}return s}function va(n){let{setup:t,editor:e,board:s,layer:o}=n,{root:r,width:i,height:a,em:c}=Te(),{target:h}=s,l=Z(s),[d,f]=[2.2*
c,1],[p,m]=[i-d-1,a-2.2*c],g=[p/(2*Ht),m/(2*Ht)],$=([E,V])=>[d+(E+Ht)*g[0],f+(Ht-V)*g[1]],_=E=>E.map($).join(" ");function w(E){let[V,pt]=s.nodes[E].features,zt=(Ne,Ce)=>Et(s,E,{features:[V+Ne,pt-Ce].map(za=>ie(za,Kt,1))});return{...Me(([Ne,Ce])=>e.commit(zt(Ne/2,Ce/2))),...Oe(([Ne,Ce])=>zt(Ne/g[0],Ce/g[1]),e.preview,e.commit)}}let y=Object.fromEntries(l.map(E=>[E,ld(n,E)])),v=E=>y[E][y[E].length-1],S=s.layers>1,L=l.filter(E=>o.edges[h][E]?.isKept&&o.messages[E].every(Number.isFinite)),T=L.map(E=>o.
messages[E]),P=S?Qt(s).map(E=>E.map(v)):xt(s)?[T]:[];function B(E){let[V,pt,zt]=[E===h?"chosen":"",$(y[E][0]),$(v(E))];return S?u`<polyline class="trail ${V}" points=${_(y[E])} />`:u`<${yn} from=${pt} to=${zt} width=${V?3:1.5} gap=${V?3:0} kind=${V} />`}function x(E){let[[V,pt],zt]=[$(v(E)),t.colours[s.nodes[E].label-1]];return u`<circle class="end ${E===h?"chosen":""}" cx=${V} cy=${pt} r=${(S?.4:.3)*c} fill=${zt} />`}let b=L.filter(E=>!S&&St(o.messages[E],o.input[E])>.3);function k(E){let[V,pt]=$(
o.messages[E]);return u`<text class="message" x=${V} y=${pt} dx="-0.3em" dy="0.33em">◆ ${E}</text>`}let[M,F]=$(v(h)),U=u`
    <span class="weight chosen outside outcome"
      style=${es([At(M,d+3.5*c,i-3.5*c),At(F-1.3*c,c,m-c)])}>
      to ${Ot(o.output[h])}
    </span>`,q=S?`A dot is its place after ${n.layers.length} layers.`:"Arrows show where nodes land.",Y=[P.some(E=>E.some(V=>St(V,E[0])>.5))&&`shaded: ${S?"each component":`the hull, where ${h} can land`}`,b.length>0&&"\u25C6 a message, Wh"].filter(Boolean);return u`
    <h2>Features <small><span class="unsaved">Drag a node. </span>${q}</small></h2>
    <div class=${K({drawing:!0,deep:S})} ref=${r}>
      <svg>
        <${hd} pixelsOf=${$} em=${c} />
        <svg class="outcome" x=${d} y=${f} width=${p} height=${m} viewBox="${d} ${f} ${p} ${m}">
          ${P.map(E=>u`<polygon class="hull" points=${_(ga(E))} />`)}
          ${Y.map((E,V)=>u`<text class="message" x=${d+.3*c} y=${m-(.3+V)*c}>${E}</text>`)}
          ${b.map(k)}${l.map(B)}${!S&&x(h)}
        </svg>
      </svg>
      ${l.map(E=>u`
        <${wn} key=${E} panel=${n} name=${E} at=${$(y[E][0])}
          about=", features ${Ot(y[E][0])}" ...${w(E)} />`)}
      <svg class="over outcome">${S&&[...l.filter(E=>E!==h),h].map(x)}</svg>
      ${!Qe(o.output[h])&&U}
    </div>
    <${pd} ...${n} />`}function hd({pixelsOf:n,em:t}){let[[e,s],[o,r],[i,a]]=[-Ht,Ht,0].map(h=>n([h,h])),c=G(2*Kt+1,-Kt).map(h=>{let[[l,d],f]=[n([h,h]),h%2?"":String(h).replace("-","\u2212")];return u`
      <path class=${h?"":"zero"} d="M${l} ${r}V${s}M${e} ${d}H${o}" />
      <text x=${l} y=${s+.9*t}>${f}</text>
      <text x=${e-.6*t} y=${d} dy="0.35em">${f}</text>`});return u`
    <g class="axes">
      ${c}
      <text x=${i} y=${s+1.9*t}>feature 1</text>
      <text transform="translate(${e-1.4*t} ${a}) rotate(-90)">feature 2</text>
    </g>`}function*dd(n){let t=n.layers<Jt?n.layers:1;for(;t<Jt;)t=Math.min(t+(Mt()?1:.02+.015*t),Jt),yield{...n,layers:t}}function pd({editor:n,board:t}){let e=Math.ceil(t.layers),s=n.playing==="layers",o=()=>n.play("layers",dd(t),Mt()?ad:id),r=i=>({...t,layers:Number(i.target.value)});return u`
    <div class="tray playing unsaved">
      <${gt} disabled=${e===Jt} onClick=${()=>n.commit({...t,layers:e+1})}>Apply again<//>
      <${gt} onClick=${()=>s?n.commit(t):o()}>${s?"Pause":"Play"}<//>
      <input type="range" aria-label="Layers" data-arrows min="1" max=${Jt} value=${e}
        onInput=${i=>n.preview(r(i))}
        onChange=${i=>n.commit(r(i))} />
      <span class="depth">${D(e,"layer")}</span>
    </div>`}var fd="h, (edges, alpha) = conv(h, edge_index, return_attention_weights=True)",ba={gat:{name:"GATConv",options:"add_self_loops=False",copies:{"lin.weight":"w",att_src:"a_source",att_dst:"a_target"}},gatv2:{name:"GATv2Conv",options:"add_self_loops=False",copies:{"lin_l.weight":"w","lin_r.weight":"w_target",att:"a"}},dot:{name:"TransformerConv",options:"root_weight=False",copies:{"lin_query.weight":"w_target","lin_key.weight":"w","lin_value.weight":"w"}},uniform:{name:"GATConv",options:"add_self_\
loops=False",copies:{"lin.weight":"w",att_src:"zero",att_dst:"zero"}},gcn:{name:"GCNConv",options:"add_self_loops=False",copies:{"lin.weight":"w"},call:"h, (edges, alpha) = conv(h, edge_index), gcn_norm(edge_index, add_self_loops=False)"}};function xa(n){return ba[n.scoring]?dt(n)&&n.k!=="all"?"PyG's layers have no top-K.":dt(n)&&n.softmax==="off"?"PyG's layers always take the softmax.":"":"PyG has no layer that returns the weights of this score."}function ka(n){let{name:t,options:e,copies:s,call:o}=ba[n.
scoring],r=Z(n),i=c=>JSON.stringify(c).replaceAll(",",", "),a=n.attend==="all"?"[i + j for i in names for j in names]":"links + [link[::-1] for link in links] + [i + i for i in names]";return["import torch",`from torch_geometric.nn import ${t}`,...o?["from torch_geometric.nn.conv.gcn_conv import gcn_norm"]:[],"",`names, links = "${r.join("")}", ${i(n.links)}`,`h = torch.tensor(${i(r.map(c=>n.nodes[c].features))}).float()`,`pairs = ${a}`,"edge_index = torch.tensor([[names.index(node) for node in \
pair] for pair in pairs]).T","",`conv = ${t}(2, 2, bias=False, ${e}).requires_grad_(False)`,...Object.entries(s).map(([c,h])=>`conv.${c}.view(-1)[:] = torch.tensor(${i(n.parameters[h]??[0,0])})`),`for _ in range(${n.layers}):`,`    ${o??fd}`,"for (j, i), weight in zip(edges.T.tolist(), alpha.flatten().tolist()):",'    print(f"{names[j]} -> {names[i]}: {weight:.4f}")',""].join(`
`)}function Sa({setup:n,board:t,layers:e,layer:s,isHidden:o}){let{target:r,source:i}=t,{steps:a}=n.scorings[t.scoring],c=s.edges[r][i],h=t.softmax==="on"||!dt(t),l=u`
    <h2>
      Edge from j = ${i} to i = ${r}${e.length>1&&`, in layer ${e.length}`}
      ${!c&&u` <small>These two are not linked, so the weight is 0.</small>`}
    </h2>`;if(o)return u`${l}<${He} steps=${a.slice(0,1)} conditions=${{}} />`;if(!c)return u`${l}<${He} steps=${a} conditions=${{whole:h,raw:!h}} />`;let d=Object.values(s.edges[r]),f=d.filter(({isKept:y})=>y).map(({score:y})=>y),p=Math.abs(Math.max(...f))>Rn?Math.max(...f):0,m=Xt(t.scoring),g={...t.parameters,z:s.messages[i],zTarget:s.queries[r]},$={score:c.score,weight:c.weight,total:kt(s,r),shift:p,exp:Math.exp(c.score-p),denominator:j(f.map(y=>Math.exp(y-p))),"degree-i":String(d.length),"de\
gree-j":String(Object.keys(s.edges[i]).length),z:Ot(g.z),output:Ot(s.output[r]),...m.numbers?.(g)},_={unclipped:!0,whole:h&&f.length===d.length,cut:h&&f.length<d.length,kept:h&&c.isKept,shifted:h&&c.isKept&&p!==0,raw:!h,counted:c.isKept,dropped:!c.isKept},w=Object.fromEntries(Object.entries($).map(([y,v])=>[y,typeof v=="string"?v:nt(v)]));return u`${l}<${He} steps=${a} conditions=${_} numbers=${{texts:w,terms:m.terms?.(g)}} />`}var ud={pictures:{graph:wa,plane:va,matrix:_a,losses:ea},settings:{switches:Zi},sums:{parameters:ta,working:Sa}};function Oa({block:n}){let t=C(),e=ma(n),s=da(n,e),{board:o,problem:r}=e,i=Je(n,o),[a,c]=[t.value("hide")==="true",!!t.page?.lesson],h={setup:n,editor:e,board:o,layers:i,layer:i[i.length-1],isHidden:a};Fe("answer",a?"Predict it first. The weights are hidden.":Ji(o,i));let l=!c&&s.goal?.panels||[],d=([f,p])=>u`
    <section data-panel=${f} style=${{"--order":l.includes(f)?l.indexOf(f)+1:9}}>
      <${p} ...${h} />
    </section>`;return u`
    <div ...${I(n)}>
      ${r&&u`<p data-tone="error" role="alert">The link's board was ignored, so this is the scene's own. ${r}</p>`}
      ${!c&&u`<${pa} ...${h} /><${fa} ...${h} progress=${s} />`}
      ${Object.entries(ud).map(([f,p])=>u`<div class="band" data-band=${f}>${Object.entries(p).map(d)}</div>`)}
    </div>`}function Ma(){let n=C(),{saved:t}=ko(n.page?.body,n),e=xa(t);return u`
    <div class="block Button">
      <button disabled=${!!e} onClick=${()=>ms(new Blob([ka(t)],{type:"text/x-python"}),"playground.py")}>
        Lines of PyG that print these weights${e&&u`<small>${e}</small>`}
      </button>
    </div>`}var Mo=class{stops=[];isGrowing=!1;playing;leftAt;constructor(t,e){this.stage=t,this.parameter=e}preview(t){this.stage.preview={name:this.parameter,value:this.stops[Math.round(t)],position:t},this.stage.follow()}commit(){let{preview:t}=this.stage;this.halt(),t?.name===this.parameter&&(this.leftAt=t.value,this.stage.go(N({[this.parameter]:t.value})))}halt(){cancelAnimationFrame(this.playing??0),this.playing=void 0,this.stage.preview?.name===this.parameter&&(this.stage.preview=void 0)}play(t,e){let s=performance.
now(),o=()=>{let[r,i]=[this.stops.length-1,performance.now()];[t,s]=[Math.min(t+(i-s)/1e3/e,r),i],this.playing=requestAnimationFrame(o),this.preview(t),t===r&&!this.isGrowing&&this.commit()};this.playing=requestAnimationFrame(o)}};function Aa({block:n}){let t=C(),{label:e,parameter:s,options:o,help:r,seconds_a_stop:i}=n,a=ct(()=>new Mo(t,s),[e,s,i]);a.stops=o.map(([g])=>g),a.isGrowing=n.is_growing,H(()=>{let g=()=>a.halt();return t.root.addEventListener("step",g),()=>{t.root.removeEventListener(
"step",g),g()}},[a]),H(()=>{!n.plays||Mt()||(a.halt(),a.play(0,i))},[n.plays]);let c=a.stops.indexOf(qn(t,n)),h=N({[s]:a.stops.at(c?0:-1)}),l=({currentTarget:g})=>{a.halt(),a.preview(g.valueAsNumber)},d=()=>setTimeout(()=>a.commit()),f=a.stops[c]===a.leftAt&&c<o.length-1,p=()=>a.playing?a.commit():a.play(f?c:0,i),m=(g,$,_)=>{let w=()=>{a.preview(c+g),a.commit()};return u`<button class="step" aria-label=${_} disabled=${!o[c+g]} onClick=${w}>${$}</button>`};return u`
    <div ...${I(n,{timeline:i})} title=${r} hidden=${t.offered(h)===null}>
      <span class="label">${e}</span>
      ${i>0&&u`<button class="primary" onClick=${p}>${a.playing?"Pause":"Play"}</button>`}
      ${n.has_steps&&[m(-1,"\u2039","Step back"),m(1,"\u203A","Step forward")]}
      <input type="range" min="0" max=${o.length-1} value=${c} aria-label=${e}
        aria-valuetext=${o[c][1]} onInput=${l} onChange=${()=>a.commit()} onPointerUp=${d} />
      <b class="readout">${o[c][1]}</b>
    </div>`}var md=120,gd=.45;function Ea({block:n}){let t=C(),e=R(null),s=Math.min(Number(t.value("slide")??1),n.steps.length)-1,o=R(0),r=R(n);r.current=n,H(()=>{let a=()=>{let f=wd(e.current,t.sheet);f!==o.current&&(o.current=f,t.go(r.current.steps[f].change,{isMinor:!0}))},c,h=()=>{clearTimeout(c),c=setTimeout(a,md)},l=innerWidth,d=()=>{l!==innerWidth&&Ta(e.current,o.current),l=innerWidth};return addEventListener("resize",d),addEventListener("scroll",h,{capture:!0,passive:!0}),()=>{clearTimeout(c),removeEventListener(
"resize",d),removeEventListener("scroll",h,{capture:!0})}},[]),H(()=>{s!==o.current&&Ta(e.current,s),o.current=s},[s]);let i=n.steps.findLastIndex(a=>a.has_new_figure);return u`
    <main ...${I(n)} ref=${e}>
      <p class="masthead"><b>gatviz</b><${de} change=${n.home}>Explore on your own<//></p>
      <h1>${n.title}</h1>
      <${$d} steps=${n.steps} />
      ${n.steps.map(({heading:a,html:c,remark:h},l)=>u`
        <section class=${K({passage:!0,current:l===s,closing:l>i})}>
          ${a&&u`<h2>${a}</h2>`}
          ${c.map(d=>u`<p dangerouslySetInnerHTML=${{__html:d}} />`)}
          ${h&&u`<p class="remark">${h}</p>`}
        </section>`)}
      <p class="ending"><${de} change=${n.home}>Explore on your own<//></p>
    </main>`}function $d({steps:n}){let t=n.filter(({heading:s})=>s).map(({heading:s,change:o})=>u`<li><${de} change=${o}>${s}<//></li>`);return t.length<2?null:u`<details class="contents"><summary>Contents</summary><ol onClick=${s=>s.currentTarget.closest("details")?.removeAttribute("open")}>${t}</ol></details>`}function Ta(n,t){(t?n.querySelectorAll(".passage")[t]:n).scrollIntoView()}function wd(n,t){let[e,s]=[n,t].map(a=>a.getBoundingClientRect()),o=s.left<e.right-1?s.bottom:0,r=o+gd*(innerHeight-
o),i=[...n.querySelectorAll(".passage")];return Math.max(i.findLastIndex(a=>a.getBoundingClientRect().top<=r),0)}var[Ao,_n]=[1,2];function La(n){let t=10**Math.floor(Math.log10(n/3)),e=[1,2,2.5,5,10].map(s=>s*t).find(s=>n/s<=3)??n;return G(Math.ceil(n/e-1e-9)+1).map(s=>Number((s*e).toPrecision(6)))}function Na({lanes:n,uniform:t,...e}){let s=i=>n.map(({curves:a})=>a[i]),o=i=>z(i,0),r=s("share").some(i=>i?.[_n].some(a=>a!==null));return u`
    <div class="curves outcome">
      <p class="legend">
        ${n.map(({title:i},a)=>u`<span class="lane-${a}"><i class="stroke" />${i}</span>`)}
        <span><i class="stroke" />validation</span>
        <span><i class="stroke dotted" />training</span>
      </p>
      <${To} title="Loss" curves=${s("loss")} asText=${i=>A(i,2)} ...${e} />
      <${To} title="Accuracy" curves=${s("accuracy")} asText=${o} ...${e} />
      ${r&&u`
        <${To} title="Attention to another class" curves=${s("share")} asText=${o} level=${t} ...${e} />`}
      <p class="epochs">
        ${La(e.lastEpoch).filter(i=>i<=e.lastEpoch&&Number.isInteger(i)).map(i=>u`
          <span style=${{left:`${100*i/e.lastEpoch}%`}}>${i||"epoch 0"}</span>`)}
      </p>
    </div>`}function To({title:n,curves:t,asText:e,level:s,epoch:o,settled:r,lastEpoch:i}){let a=t.flatMap(p=>p?[...p[Ao],...p[_n]]:[]),c=La(a.reduce((p,m)=>Math.max(p??0,m??0),s??0)||1),h=c[c.length-1],l=(p,m,g)=>p[0].flatMap(($,_)=>$>g||p[m][_]===null?[]:`${$},${h-Number(p[m][_])}`).join(" "),d=(p,m)=>p&&[Ao,_n].map(g=>u`
      <g class="lane-${m} ${g===Ao?"dotted":""}">
        <polyline class="ahead" points=${l(p,g,1/0)} />
        <polyline points=${l(p,g,o)} />
      </g>`),f=(p,m)=>{let g=p?.[_n][p[0].findLastIndex($=>$<=r)];return typeof g=="number"&&u`<b class="lane-${m}">${e(g)}</b>`};return u`
    <figure>
      <figcaption><b>${n}</b>${t.map(f)}</figcaption>
      <div class="plot">
        ${c.map(p=>u`<span class="level" style=${{bottom:`${100*p/h}%`}}><span>${e(p)}</span></span>`)}
        ${typeof s=="number"&&u`<span class="uniform" style=${{bottom:`${100*s/h}%`}}><span>uniform</span></span>`}
        <svg viewBox="0 0 ${i} ${h}" preserveAspectRatio="none">${t.map(d)}</svg>
        <i class="cursor" style=${{left:`${100*o/i}%`}} />
      </div>
    </figure>`}var yd=12,_d=21,Ca=300,vd=12;function Ia({nodes:n,points:t,corners:e,position:s,chosen:o,title:r}){let i=C(),a=R(null),[{width:c,height:h,em:l},d]=tt({width:0,height:0,em:0}),{root:f}=ut((k,M)=>at(k,M,()=>{let F=parseFloat(getComputedStyle(k).fontSize);d({width:k.offsetWidth,height:k.offsetHeight,em:F})})),p=e.length<=yd&&c>=_d*l,[m,g]=p?[4.9*l,1.6*l]:[l,l],$=Math.max(Math.min(c/2-m,h/2-g),1),_=(k,M)=>[c/2+$*k,h/2-$*M],w=t.nodes.length,[y,v,S]=[Math.floor(s)*2*w,Math.ceil(s)*2*w,s%1],L=k=>{let[M,
F]=[2*k,2*k+1].map(U=>((1-S)*t.xy[y+U]+S*t.xy[v+U])/127.5-1);return _(M,e.length>2?F:k*.618034%1-.5)},T=k=>{let M=Math.min(Math.max(.8*$/Math.sqrt(w),1.4),5);for(let F=0;F<w;F+=Ca){let U=new Map;for(let q=F;q<Math.min(F+Ca,w);q++){let Y=n.colour(t.nodes[q]);(U.get(Y)??U.set(Y,[]).get(Y))?.push(q)}for(let[q,Y]of U){k.fillStyle=q,k.beginPath();for(let[E,V]of Y.map(L))k.moveTo(E+M,V),k.arc(E,V,M,0,2*Math.PI);k.fill()}}};H(()=>{a.current.paintOn=T,c&&T(bt(a.current))},[t,s,c,h,l]);let P=({offsetX:k,
offsetY:M})=>{let F=Array.from(t.nodes,(q,Y)=>Math.hypot(L(Y)[0]-k,L(Y)[1]-M)),U=F.reduce((q,Y)=>Math.min(q,Y));U<vd&&i.go(N({node:n.ids[t.nodes[F.indexOf(U)]],source:""}))},[B,x]=o<0?[]:L(o),b=([k,M],F)=>{let[U,q]=_(k,M),Y=Math.abs(k)>.6,[E,V]=Y?[Math.sign(k),M/2]:[1.5*k,Math.sign(M)],pt=`calc(${50*(E-1)}% + ${.55*E}em) calc(${-50*(V+1)}% - ${.5*V}em)`;return u`
      <span class="corner ${Y?"":"level"}" style=${{left:`${U}px`,top:`${q}px`,translate:pt}} title=${n.classes[F]}>
        ${it(n.classes[F],26)}
      </span>`};return u`
    <div class="polygon" ref=${f} role="img" aria-label="Every ${n.noun} between the classes, under ${r}">
      <svg>
        <polygon points=${e.map(([k,M])=>_(k,M)).join(" ")} />
        ${e.map(([k,M],F)=>u`
          <circle cx=${_(k,M)[0]} cy=${_(k,M)[1]} r=${.42*l} fill=${n.palette[F]} opacity="0.45" />`)}
      </svg>
      <canvas ref=${a} onClick=${P} />
      <svg>${o>=0&&u`<circle class="ring" cx=${B} cy=${x} r=${.45*l} />`}</svg>
      ${p&&e.map(b)}
    </div>`}var bd=400;function xd(n,t){let e=R(n),[,s]=tt(0);return(t||Mt())&&(e.current=n),H(()=>{if(e.current===n)return;let[o,r]=[e.current,performance.now()],i=requestAnimationFrame(function a(){let c=Math.min((performance.now()-r)/bd,1);e.current=c<1?o+(n-o)*(1-(1-c)**3):n,c<1&&(i=requestAnimationFrame(a)),s(performance.now())});return()=>cancelAnimationFrame(i)},[n]),e.current}function kd(n,t){let[e,s]=[Math.floor,Math.ceil].map(o=>n[Math.min(o(t),n.length-1)]);return e+(s-e)*(t%1)}function Pa(n,t){let e=n.
findIndex(s=>s>t);return e<1?e<0?n.length-1:0:e-1+(t-n[e-1])/(n[e]-n[e-1])}function Ra({block:n}){let t=C(),{lanes:e,stops:s,last_epoch:o,uniform:r}=n,i=Math.max(t.position("epoch",s,n.epoch),0),a=xd(i,t.preview?.name==="epoch"),[c,h]=[a,Math.round(i)].map(m=>s.length?kd(s.map(Number),m):o),l=e.filter(({epochs:m})=>m.length),d=l[0]&&et.of(t.part(l[0].graph)),f=t.nodes([]).find(m=>d?.places.has(m))??n.node,p=new Set(e.map(({note:m})=>m).filter(Boolean));return u`
    <div ...${I(n)} data-epoch=${a===i?h:null}>
      <div class="models">
        ${l.map(m=>u`<${Sd} lane=${m} id=${f} epoch=${c} settled=${h} />`)}
      </div>
      <${Na} lanes=${e} epoch=${c} settled=${h} lastEpoch=${o} uniform=${r} />
      <p class="legend">
        ${d&&u`
          <span class="faint">Each ${d.noun} has the colour of its true class, and lies near the class that is predicted.</span>
          <span><i class="edge" />attention, mean of the heads</span>
          <span><i class="dashed" />dropped by top-K</span>`}
        ${d?.classes.map((m,g)=>u`<span><${Q} colour=${d.palette[g]} />${m}</span>`)}
        ${[...p].map(m=>u`<span class="faint note">${m}</span>`)}
      </p>
    </div>`}function Sd({lane:n,id:t,epoch:e,settled:s}){let o=C(),r=et.of(o.part(n.graph)),i=r.places.get(t),a=o.part(n.points),c=Math.round(Pa(n.epochs,s)),h=n.epochs[c],l=n.curves.accuracy[2][h-1],d=a?.nodes.indexOf(i)??-1,f=c*(a?.nodes.length??0)+d;return u`
    <section>
      <p class="heading">
        <b>${n.title}</b>
        <span>
          ${h?`epoch ${h}`:"before training"}
          ${typeof l=="number"&&u`<span class="outcome"><span class="comma">, </span>validation <b>${Wt(l,n.valNodes)}</b></span>`}
        </span>
      </p>
      <p class="chosen-node">
        <span class="name" title=${r.label(i)}><${Q} colour=${r.colour(i)} />${i===void 0?t:r.label(i)}</span>
        ${a&&d>=0&&u`
          <span class="outcome">
            <span class="predicted">
              → <${Q} colour=${r.palette[a.likeliest[f]]} />${`${it(r.classes[a.likeliest[f]],22)} `}
            </span>
            <b>${a.percents[f]}%</b>
          </span>`}
      </p>
      ${a&&u`
        <${Ia} nodes=${r} points=${a} corners=${n.corners} position=${Pa(n.epochs,e)}
          chosen=${d} title=${n.title} />`}
      <${Md} lane=${n} nodes=${r} node=${i} place=${c} />
    </section>`}function Od(n,t,e){let s=n.frames??=[];for(;s.length<=e;){let o=s.at(-1),r=n.differences.subarray(s.length*t,(s.length+1)*t);s.push(r.map((i,a)=>i+(o?.[a]??0)))}return s[e]}function Md({lane:n,nodes:t,node:e,place:s}){let o=C(),r=o.part(n.edges);if(e===void 0||!r.isComplete[e]){let h=o.host.hasPython&&o.differences(o.page?.query??"").includes("node");return u`<p class="faint lacking">${h?"\u2026":`The frames do not hold this ${t.noun}'s attention.`}</p>`}let i={chosen:o.value("so\
urce"),isHidden:o.value("hide")==="true"},a=h=>{yt(r);let l=Od(o.part(n.weights),r.source.length,h),f={heads:1,weights:Float32Array.from(l,m=>Math.max(m,0)/1e3),kept:l.map(m=>+(m>=0))},p={nodes:t,edges:r,droppedHeads:new Set,attention:()=>f,rootShares:()=>{}};return new Bt(p,e,n.layer,1)},c=h=>{let{arrows:l}=a(n.epochs.length-1).describe(1),d=l.map(f=>t.places.get(f.source.id));h.show(a(s).describe(1,void 0,d),i)};return u`<${Pt} version=${JSON.stringify([n.weights,e,s,i])} draw=${c} />`}var Le={Arithmetic:Mr,Button:Dr,Chart:Tr,Choice:Ks,CloudPlayer:qe(rn),Comparison:Er,Confusion:Lr,Controls:Gn,Dependence:Vn,DiffusionPlayer:qe(cn),Explorer:ki,Flow:Ti,Heads:Ni,LessonCard:Pi,LikenessPlayer:qe(an),Links:Wr,Map:Ri,Margins:Hi,Menu:Hr,Offer:Br,Panel:Vn,Pending:Rr,Playground:Oa,PygButton:Ma,ReachPlayer:qe(ln),Row:Nr,Search:ve,Section:Cr,Sentence:Ir,Sentences:Pr,Slider:Aa,Stack:Gn,Story:Ea,Toggle:Fr,Training:Ra};var Da;function ss(n,t){clearTimeout(Da);try{history[t?"pushState":"replaceState"]({},"",n)}catch{Da=setTimeout(()=>ss(n,t),1e3)}}var Fa="gatviz_visitor",Ad=150,Td=2e3;function Ha(n){let t=new URL(n,location.href);return t.searchParams.sort(),t.href}function Ed(n){let t=n;try{t=localStorage[Fa]??=n}catch{}return document.cookie=`${Fa}=${t}; path=/; max-age=31536000; SameSite=Lax`,t}var Eo=class{constructor(){Object.assign(this,{hasPython:!0,prefetches:!0,outbox:[],turn:0,latestChange:0,downloaded:new Set}),this.root=document.createElement("div"),this.stage=new qt(this.root,this,Le),addEventListener("popstate",t=>t.isTrusted&&
this.onBack())}take({data:t,parentElement:e,setStateValue:s}){this.setStateValue=s,this.root.parentNode!==e&&this.mount(e);let o=JSON.parse(new TextDecoder().decode(t));if(this.base??=location.pathname.replace(new RegExp(`(/(${o.paths.join("|")}))?/?$`),"/"),this.plotlyUrl=this.base+o.plotly,o.channel!==this.channel&&this.join(o),this.outbox=this.outbox.filter(({turn:r})=>r>o.turn),o.turn<this.latestChange)this.stage.receive(o.parts);else{this.stage.hold(o.parts),this.write(new URLSearchParams(o.
page.query),o.moves!==this.moves),this.moves=o.moves,this.stage.show(o.page);let r=o.sidebar&&!o.page.is_presenting&&!this.stage.isReading;document.body.classList.toggle("without-sidebar",!r)}this.outbox.length||this.stage.parts.asked.clear();for(let r of o.saved)this.download(r);clearTimeout(this.polling),o.poll&&!this.outbox.length&&(this.polling=setTimeout(()=>this.send({}),1e3*o.poll)),this.root.dataset.settled=!o.poll&&!this.outbox.length}mount(t){t.append(this.root),this.theme?.disconnect(),
this.theme=new MutationObserver(()=>this.stage.follow()),this.theme.observe(t.closest("[style*='--st-']")??t,{attributeFilter:["style"]})}join({channel:t,turn:e,moves:s,secret:o}){let r=!!this.channel,i=o&&Ed(o);Object.assign(this,{channel:t,turn:e,moves:s,outbox:[],latestChange:0,downloaded:new Set}),i!==o&&this.send({secret:i}),(r||i!==o&&location.search)&&this.send({address:String(this.addressBar())})}send(t){this.outbox.push({...t,turn:++this.turn}),("change"in t||"address"in t)&&(this.latestChange=
this.turn),this.root.dataset.settled=!1,clearTimeout(this.sending);let e=()=>this.setStateValue("outbox",{channel:this.channel,messages:[...this.outbox]});this.sending=setTimeout(e,t.isDrawn?Ad:0)}fetch(t){this.send({need:t})}loadPlotly(){return new Promise(t=>O("script",document.head,{src:this.plotlyUrl,onload:t}))}href(t){let e=t.get("page"),s=ce(t,t.get("view")===e?["page","view"]:["page"]);return`${this.base}${e==="home"?"":e}?${String(s).replace(/%2F|%3A|%2C/g,decodeURIComponent)}`}addressBar(){
let t=new URLSearchParams(location.search);return t.set("page",location.pathname.slice(this.base.length).replace("/","")||"home"),t}write(t,e){let[s,o]=[this.href(t),location.pathname];Ha(s)!==Ha(location.href)&&(ss(s,e),location.pathname!==o&&dispatchEvent(new PopStateEvent("popstate")))}onBack(){let t=this.addressBar();this.send({address:String(t)}),(t.get("view")??t.get("page"))===this.stage.page?.view&&(this.stage.query=t,this.stage.follow())}download(t,e=100){if(this.downloaded.has(t))return;
let s=document.querySelector(`.st-key-saved-${t} button`);if(!s)return e&&setTimeout(()=>this.download(t,e-1),30);this.downloaded.add(t),s.click(),setTimeout(()=>this.send({saved:t}),Td)}};function Ld(){let n=new URL(location.href);n.searchParams.has("token")&&(n.searchParams.delete("token"),history.replaceState(history.state,"",n))}function Wa(){if(window.gatviz)return;Ld(),window.gatviz=new Eo;let n=()=>window.gatvizComponent&&window.gatviz.take(window.gatvizComponent);addEventListener("gatviz",
n),n()}var vn="story",Ba=[1,2,4,8],Nd="Part of this page could not be loaded, so it may not show what you chose. Trying again\u2026 If this goes on, check the connection and reload the page.";async function Ua(n){let t=Uint8Array.from(atob(n),e=>e.charCodeAt(0));return new Response(new Blob([t]).stream().pipeThrough(new DecompressionStream("deflate"))).text()}var Lo=class{constructor(t){Object.assign(this,{manifest:t,hasPython:!1,prefetches:!1,pages:new Map,ways:new Map});for(let e of t.entries)e.fixed=
Object.entries(e.fixed).map(([s,o])=>[s,this.plain(s,o)]);this.failed=new Set,this.alert=O("p",document.body,{className:"not-loaded",role:"alert"}),this.stage=new qt(O("div",document.body),this,Le),window.gatvizPart=(e,s)=>{document.currentScript.dataset.taken=!0,this.take(e,s)},addEventListener("hashchange",()=>this.open(this.addressBar())),matchMedia("(prefers-color-scheme: dark)").addEventListener("change",()=>this.stage.follow()),this.open(this.addressBar())}addressBar(){let{views:t,presets:e,
usualPreset:s,start:o,cards:r}=this.manifest,[,i,a]=(location.hash.slice(1)||o).match(/^\/?([^?]*)\??(.*)$/s),c=new URLSearchParams(a);if(i===vn&&r[vn])return this.inStory(c);let h=e[c.get("preset")]??e[s];c.delete("preset"),c.set("page",i in t?i:"home");for(let[l,d]of Object.entries({view:t[c.get("page")][0],data:"cora",...h}))c.has(l)||c.set(l,d);return c}inStory(t){let{steps:e}=this.manifest.cards[vn];if(t.has("view"))return new URLSearchParams([...t,["page",vn]]);let{change:s}=e[t.get("slide")-
1]??e[0];return new URLSearchParams([...new URLSearchParams(s)].filter(([,o])=>o))}link(t){let e=t.get("page");return`/${e==="home"?"":e}?${ce(t,["page"])}`}href(t){return`#${this.link(t)}`}write(t,e){location.protocol==="about:"||ss(this.href(t),e)}send(){this.open(this.stage.query)}reachable(t){if(this.stage.query!==this.waysFrom&&([this.waysFrom,this.ways]=[this.stage.query,new Map]),!this.ways.has(t)){let{views:e,elsewhere:s,home:o}=this.manifest,r=new URLSearchParams(t),i=(d,f)=>`${ce(new URLSearchParams(
d),new URLSearchParams(f).keys())}&${f}`,a=r.has("page")&&r.get("view")===e[r.get("page")]?.[0]&&!r.has("data"),c=[t,...a?e[r.get("page")].map(d=>i(t,N({view:d}))):[]],l=s&&(r.has("view")||r.has("lesson"))&&!r.has("scoring")&&!r.has("layers")?[...c,...c.map(d=>i(d,s)),...r.has("lesson")?[o]:[]]:c;this.ways.set(t,l.find(d=>this.entryFor(this.stage.after(d)))??null)}return this.ways.get(t)}fetch(t){let{texts:e}=this.manifest;for(let s of t)e?this.take(s,e[s]):this.request(s)}request(t,e=0){let s=O(
"script",document.head,{src:this.manifest.files[t]});s.onload=s.onerror=()=>{if(s.remove(),s.dataset.taken)this.failed.delete(t);else{this.failed.add(t);let r=Ba[e]??Ba.at(-1);setTimeout(()=>this.request(t,e+1),1e3*r)}let o=this.failed.size?Nd:"";this.alert.textContent!==o&&(this.alert.textContent=o)}}loadPlotly(){return new Promise(t=>{this.onPlotly=t,this.fetch(["plotly"])})}async take(t,e){let s=await Ua(e);if(t==="plotly")return this.onPlotly(O("script",document.head,{text:s}));if(this.pages.
has(t))return this.pages.set(t,JSON.parse(s)),this.open(this.opening);this.stage.receive({[t]:s}),this.settle()}open(t){this.opening=t;let e=this.entryFor(t),{lacking:s,cards:o}=this.manifest,r=e?.page??s??this.manifest.entries[0].page;this.pages.has(r)||(this.pages.set(r,null),this.fetch([r]));let i=this.pages.get(r);if(this.isLoading=!i,!i)return this.settle();let a={query:String(t),at:t.get("at")??"",is_presenting:t.get("present")==="true",lesson:o[[t.get("lesson"),t.get("slide")??1,t.get("an\
swer")==="true"].join("/")]??o[t.get("lesson")]??null};!e&&s&&(a.body=JSON.parse(mr(JSON.stringify(i.body),{link:this.link(t)}))),this.stage.show({...i,...a}),this.settle()}settle(){this.stage.root.dataset.settled=!this.isLoading&&!this.stage.coming}plain(t,e){return String((e.length?e:[this.manifest.usual[t]]).map(s=>isNaN(s)?s:Number(s)))}entryFor(t){let e=new Map,s=r=>e.get(r)??e.set(r,this.plain(r,t.getAll(r))).get(r),o=this.manifest.entries.filter(({fixed:r})=>r.every(([i,a])=>a===s(i)));return o.
find(({isLesson:r})=>r===t.has("lesson"))??o[0]}};async function Ka(){let n=JSON.parse(document.getElementById("manifest").textContent);window.gatviz=new Lo({...n,...JSON.parse(await Ua(n.contents))})}return Ya(Cd);})();
